# Reading a report's data, as its parameters say.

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

# A file's rows that pass the filter, less those to exclude. The attribute
# `dropped` says what went, in sentences.
read_rows <- function(params, file = params$file, filter = params$filter,
                      na = listed(params$na)) {
  rows <- judgr::read_judgments(
    file,
    encoding = params$encoding, na = na, recipe = params$recipe
  )
  check_no_threshold(filter, rows, params)
  exclude <- if (identical(file, params$file)) params$exclude
  own <- rows_where(filter, rows, TRUE)
  kept <- replace(own, own, !rows_where(exclude, rows[own, ], FALSE))
  if (!any(kept)) {
    stop("`filter` and `exclude` must leave some rows.", call. = FALSE)
  }
  who <- rows[names(rows) %in% params$participant]
  wide <- any(nzchar(c(params$ranks, params$places, params$order))) ||
    !is.null(params$rating) && !is.null(given(params$items))
  if (ncol(who) == 0 && wide) who <- data.frame(seq_along(kept))
  places <- held_places(rows[own, ], kept[own], params)
  structure(rows[kept, ], places = places, numbers = which(kept), dropped = c(
    if (!all(own)) {
      sprintf(
        "We took only the rows with `` %s ``, and so left out %s.", filter,
        lost_text(who, own)
      )
    },
    if (any(own & !kept)) {
      sprintf(
        "We excluded %s (%s).", lost_text(who[own, , drop = FALSE], kept[own]),
        c(given(params$exclude_reason), paste("``", exclude, "``"))[[1]]
      )
    },
    if (!is.null(places)) {
      "So that no trial lost its place, those rows counted as missing."
    }
  ))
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
  # People with no label keep the numbers of their rows in the file.
  if (is.null(given(participant))) {
    long$participant <- attr(rows, "numbers")[match(long$participant, who)]
  }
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
  list(trials = in_sequence(trials), arguments = arguments, raters = raters)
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

# The true positions of a consensus()'s rows, if a file's columns give them.
known_positions <- function(truth, params, table) {
  key <- function(x, item, task) paste(x[[item]], if (nzchar(task)) x[[task]])
  if (all(c(params$item, params$position) %in% names(truth))) {
    several <- params$task %in% names(truth) && "task" %in% names(table)
    rows <- match(
      key(table, "item", if (several) "task" else ""),
      key(truth, params$item, if (several) params$task else "")
    )
    as.integer(rank(truth[[params$position]][rows], "keep", "min"))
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
