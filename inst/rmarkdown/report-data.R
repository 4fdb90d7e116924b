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
      "So that no trial lost its place, those rows counted as missing ratings."
    }
  ))
}

# Which rows a parameter's rule is true of, or `otherwise` if it is empty.
rows_where <- function(rule, rows, otherwise) {
  if (is.null(given(rule))) {
    return(rep(otherwise, nrow(rows)))
  }
  signs <- lapply(stats::setNames(nm = inequalities), compare_as_numbers)
  found <- eval(str2lang(rule), rows, list2env(signs))
  if (!is.logical(found) || all(is.na(found))) {
    stop("This is neither true nor false of the rows: ", rule, call. = FALSE)
  }
  rep_len(found %in% TRUE, nrow(rows))
}

inequalities <- c("<", ">", "<=", ">=")

# R would compare a column that has any text as text, where "1500" < "200".
compare_as_numbers <- function(sign) {
  as_numbers <- function(x, other) {
    if (!is.character(x) || !is.numeric(other)) {
      return(x)
    }
    numbers <- suppressWarnings(as.double(x))
    text <- x[is.na(numbers) & !is.na(x)]
    if (length(text) > 0) {
      stop(
        "A rule compares a number with the text \"", text[[1]], "\". If that ",
        "stands for no value, add it to the parameter `na`.", call. = FALSE
      )
    }
    numbers
  }
  function(x, y) get(sign, baseenv())(as_numbers(x, y), as_numbers(y, x))
}

# The people that went whole, and then any rows of the others.
lost_text <- function(who, kept) {
  gone <- !vctrs::vec_in(who, who[kept, , drop = FALSE])
  people <- vctrs::vec_unique_count(who[gone, , drop = FALSE])
  others <- sum(!kept & !gone)
  paste0(
    if (people > 0) counted(people, "participant"),
    if (people > 0 && others > 0) ", and ",
    if (others > 0) counted(others, "row"),
    if (people > 0 && others > 0) " of the others' data"
  )
}

# The columns that part one series of ratings from another.
rating_series <- function(rows, params) {
  roles <- unlist(params[c("participant", "run")])
  data.frame(rows[intersect(roles, names(rows))], all = 1)
}

# A cut-off on something such as a response time picks trials, and not a kind
# of row. To delete those would change which trial came before which.
check_no_threshold <- function(filter, rows, params) {
  compared <- function(code) {
    if (rlang::is_call(code, inequalities)) {
      all.vars(code)
    } else if (is.call(code)) {
      unlist(lapply(code[-1], compared))
    }
  }
  if (is.null(given(filter)) || !any(params$rating %in% names(rows))) {
    return()
  }
  series <- rating_series(rows, params)
  columns <- intersect(compared(str2lang(filter)), names(rows))
  for (name in setdiff(columns, params$trial)) {
    values <- stats::na.omit(data.frame(series, rows[[name]]))
    if (anyDuplicated(unique(values)[seq_along(series)]) > 0) {
      stop(
        "`filter` has a cut-off on ", name, ", which would delete trials from ",
        "the sequence. Name the trials to leave out in the parameter ",
        "`exclude`, where they keep their places.", call. = FALSE
      )
    }
  }
}

# An excluded trial still came before the next one. So its row stays, with no
# rating, unless its whole series went.
held_places <- function(rows, kept, params) {
  series <- rating_series(rows, params)
  held <- !kept & vctrs::vec_in(series, series[kept, , drop = FALSE])
  if (any(held) && any(params$rating %in% names(rows))) {
    rows[[params$rating]][held] <- NA
    rows[kept | held, ]
  }
}

# The result of read_rows(), with the trials that only hold a place.
in_sequence <- function(rows) {
  whole <- attr(rows, "places")
  if (is.null(whole)) {
    return(rows)
  }
  structure(whole, dropped = attr(rows, "dropped"))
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
