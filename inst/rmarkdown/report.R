# What judgr's report templates share: reading data as their parameters say, and
# setting numbered tables and figures in APA style. Reports that users have
# drafted source this file, so its functions are part of the interface.

# Messages and warnings go to the console. The limits of a fit are in its prose.
to_console <- if (utils::packageVersion("knitr") >= "1.42") NA else FALSE
knitr::opts_chunk$set(
  echo = FALSE, results = "asis", message = to_console, warning = to_console,
  comment = "", fig.width = 6, fig.height = 3.2, dpi = 150, fig.cap = ""
)

# A parameter, or NULL if it was left empty.
given <- function(value) {
  if (length(value) > 0 && !identical(value, "")) unlist(value)
}

# The values of a parameter such as "1, 7" or [1, 7].
listed <- function(value) {
  if (!is.null(given(value))) {
    trimws(unlist(strsplit(as.character(given(value)), ",")))
  }
}

# A file's rows that pass the filter, with the number `dropped` as an attribute.
read_rows <- function(params, file = params$file, filter = params$filter,
                      na = listed(params$na)) {
  rows <- judgr::read_judgments(
    file,
    encoding = params$encoding, na = na, recipe = params$recipe
  )
  kept <- if (is.null(given(filter))) TRUE else eval(str2lang(filter), rows)
  if (!is.logical(kept) || !any(kept, na.rm = TRUE)) {
    stop("The filter must be true of some rows: ", filter, call. = FALSE)
  }
  kept <- rep_len(kept %in% TRUE, nrow(rows))
  structure(rows[kept, ], dropped = sum(!kept))
}

# Reshapes a row for each person with `convert`, and keeps their other columns.
from_wide <- function(rows, convert, participant, ..., na = NULL) {
  selections <- lapply(list(...), function(text) {
    if (text %in% names(rows)) text else str2lang(text)
  })
  long <- rlang::inject(
    convert(rows, !!!selections, participant = !!given(participant), na = na)
  )
  who <- if (is.null(given(participant))) {
    seq_len(nrow(rows))
  } else {
    rows[[participant]]
  }
  others <- rows[
    match(long$participant, who), setdiff(names(rows), names(long))
  ]
  structure(cbind(long, others), dropped = attr(rows, "dropped"))
}

# List: the `trials`, the `arguments` that name their columns and give their
# range, and the result of screening the `raters`.
read_ratings <- function(params, example) {
  trials <- if (nzchar(params$file)) read_rows(params) else example
  roles <- c("rating", "stimulus", "participant", "trial", "run")
  arguments <- lapply(params[roles], given)
  if (nzchar(params$items)) {
    trials <- from_wide(
      trials, judgr::ratings_from_wide, params$participant,
      items = params$items,
      order = if (nzchar(params$order)) params$order else params$items
    )
    arguments[roles[1:4]] <- roles[1:4]
  }
  if (!is.null(given(params$range))) {
    arguments$range <- as.double(listed(params$range))
  }
  raters <- rlang::inject(judgr::screen_raters(trials, !!!arguments))
  list(trials = trials, arguments = arguments, raters = raters)
}

read_orderings <- function(params, file = params$file, filter = params$filter) {
  columns <- paste0(params$ranks, params$places)
  if (!nzchar(columns)) {
    return(read_rows(params, file, filter))
  }
  # from_wide() keeps the other columns, under the names that parameters use.
  convert <- function(...) {
    if (nzchar(params$ranks)) {
      return(judgr::rankings_from_ranks(..., keep = FALSE))
    }
    repeats <- !is.null(given(params$repeats))
    judgr::rankings_from_orders(
      ..., keep = FALSE, allow_repeats = repeats, items = listed(params$items)
    )
  }
  from_wide(
    read_rows(params, file, filter, na = NULL), convert, params$participant,
    columns,
    na = listed(params$na)
  )
}

# The items that were studied: their labels, or the rows of a file of them.
read_studied <- function(params) {
  items <- given(params$items)
  if (length(items) == 1 && !file.exists(as.character(items))) {
    items <- listed(items)
  }
  if (length(items) == 1) read_rows(params, items, "", NULL) else items
}

say_exclusions <- function(rows, flagged, total, why) {
  dropped <- sum(attr(rows, "dropped"))
  cat(
    "\n\n",
    if (dropped == 0) {
      "No rows of the data were excluded."
    } else {
      paste(
        "We excluded", format(dropped, big.mark = ","),
        "rows of the data by a rule set for this analysis."
      )
    },
    sprintf(
      " Of the %s, %s %s", total, if (flagged > 0) flagged else "none", why
    ),
    if (flagged > 0) "; they were kept", ".\n\n", sep = ""
  )
}

say_flagged_raters <- function(study) {
  raters <- study$raters
  say_exclusions(
    study$trials, sum(raters$flagged), paste(nrow(raters), "participants"),
    "gave ratings that looked constant, random, reversed, out of range or
     mostly missing"
  )
  if (any(raters$flagged)) {
    apa_table(
      raters[raters$flagged, ], "Flagged Participants",
      c("participant", "n", "reason"), max_rows = 15
    )
  }
}

# The ratings that a fit analysed, described within the levels of some columns.
describe_ratings <- function(fit, by = NULL) {
  rows <- judgr::augment(fit)
  rows <- rows[!is.na(rows$.resid), ]
  by <- Filter(function(name) length(unique(rows[[name]])) <= 8, by)
  groups <- vctrs::vec_split(rows$.fitted + rows$.resid, rows[by])
  groups <- vctrs::vec_slice(
    groups, if (length(by) > 0) vctrs::vec_order(groups$key) else 1
  )
  over <- function(f) signif(vapply(groups$val, f, numeric(1)), 10)
  tibble::tibble(
    groups$key,
    n = lengths(groups$val), mean = over(mean), sd = over(stats::sd),
    min = round(over(min), 8), max = round(over(max), 8)
  )
}

headings <- c(
  participant = "Participant", stimulus = "Stimulus", item = "Item",
  task = "Task", n = "*n*", mean = "*M*", sd = "*SD*", min = "Lowest",
  max = "Highest", reason = "Reason", term = "Term", estimate = "Estimate",
  se = "*SE*", std.error = "*SE*", df = "*df*", df1 = "*df*~1~",
  df2 = "*df*~2~", d = "*d*", p.value = "*p*", p.adjusted = "Adjusted *p*",
  baseline = "Raw", norm = "Norm", lower = "*LL*", upper = "*UL*",
  conf.low = "*LL*", conf.high = "*UL*", truth_lower = "True *LL*",
  truth_upper = "True *UL*", position = "Position", camp = "Camp",
  group = "Group", share = "Share"
)

counter <- function() {
  n <- 0
  function() n <<- n + 1
}
next_table <- counter()
next_figure <- counter()

# Word keeps a paragraph of this style on the page of what follows it.
say_title <- function(kind, number, title) {
  cat(sprintf(
    '\n\n::: {custom-style="Table Caption"}\n**%s %d**\n\n*%s*\n:::\n\n',
    kind, number, title
  ))
}

say_note <- function(note) {
  if (!is.null(note)) cat("\n\n*Note.*", note)
  cat("\n\n")
}

# Any names of `columns` are their headings. Columns that `x` lacks are skipped.
apa_table <- function(x, title, columns = names(x), note = NULL,
                      max_rows = 50) {
  columns <- columns[columns %in% names(x)]
  own <- stats::setNames(rlang::names2(columns), columns)
  if (any(c("lower", "conf.low") %in% columns)) {
    note <- c(note, "*LL* and *UL* are the limits of a 95% interval.")
  }
  if (nrow(x) > max_rows) {
    note <- c(
      note, sprintf("The first %d of %d rows are shown.", max_rows, nrow(x))
    )
  }
  shown <- utils::head(as.data.frame(x)[unname(columns)], max_rows)
  say_title("Table", next_table(), title)
  table <- judgr::report_table(
    shown, max_rows = max_rows, headings = c(own[own != ""], headings)
  )
  # The dashes under the headings set the widths. Long text must leave room.
  table <- gsub("(-{2,22})-*", "\\1----", table)
  # Word may break a line after a hyphen, which would part it from its number.
  cat(gsub("-(?=[0-9])", "&minus;", table, perl = TRUE))
  say_note(note)
}

# The plot's own caption becomes the note.
apa_figure <- function(plot, title) {
  note <- sub(" A taller plot.*", "", plot$labels$caption)
  say_title("Figure", next_figure(), title)
  print(plot + ggplot2::labs(caption = NULL))
  say_note(
    if (length(note) > 0) gsub("([*_<$])", "\\\\\\1", gsub("\n", " ", note))
  )
}

# Where the data are too few for a check, the report says so and goes on.
if_possible <- function(check, what) {
  tryCatch(check, judgr_error = function(cause) {
    message(conditionMessage(cause))
    cat("\n\nThe data did not allow ", what, ".\n\n", sep = "")
  })
}

# One part of several results of report_text(), such as "methods".
say_part <- function(reports, part) {
  paragraphs <- unlist(strsplit(vapply(reports, `[[`, "", part), "\n\n"))
  if (part == "references") {
    paragraphs <- unique(paragraphs[order(tolower(paragraphs))])
  }
  cat(paste0("\n\n", paragraphs), "\n\n")
}

say_software <- function(seed) {
  cat(sprintf(
    "\n\nAnalyses ran in R %s, with the random seed %s.\n\n", getRversion(),
    seed
  ))
}
