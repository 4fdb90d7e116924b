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

# A file's rows that pass the filter. The attribute `dropped` has the others'
# number, and its attributes say whose they were and why they went.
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
  who <- rows[names(rows) %in% params$participant]
  wide <- any(nzchar(c(params$ranks, params$places, params$order))) ||
    !is.null(params$rating) && !is.null(given(params$items))
  if (ncol(who) == 0 && wide) who <- data.frame(seq_along(kept))
  gone <- !vctrs::vec_in(who, who[kept, , drop = FALSE])
  structure(rows[kept, ], dropped = structure(
    sum(!kept),
    people = vctrs::vec_unique_count(who[gone, , drop = FALSE]),
    others = sum(!kept & !gone), filter = filter,
    reason = given(params$filter_reason)
  ), places = held_places(rows, kept, params))
}

# A trial that the filter removes still came before the next one. So its row is
# kept, with no rating, unless it is no trial of a remaining series: another
# screen with no rating, or another row of a trial that remains.
held_places <- function(rows, kept, params) {
  named <- function(roles) intersect(unlist(params[roles]), names(rows))
  if (all(kept) || length(named(c("rating", "stimulus"))) < 2) {
    return(NULL)
  }
  series <- data.frame(rows[named(c("participant", "run"))], all = 1)
  trial <- data.frame(series, at = if (length(named("trial")) > 0) {
    rows[[params$trial]]
  } else {
    vctrs::vec_identify_runs(rows[[params$stimulus]])
  })
  rating <- suppressWarnings(as.double(as.character(rows[[params$rating]])))
  held <- !is.na(rating) & !is.na(rows[[params$stimulus]]) &
    !is.na(trial$at) & vctrs::vec_in(series, series[kept, , drop = FALSE]) &
    !vctrs::vec_in(trial, trial[kept, ])
  held[held] <- !duplicated(trial[held, ])
  rows[[params$rating]][held] <- NA
  if (any(held)) rows[kept | held, ]
}

# The result of read_rows(), with the trials that only hold a place.
in_sequence <- function(rows) {
  whole <- attr(rows, "places")
  if (is.null(whole)) {
    return(rows)
  }
  dropped <- structure(attr(rows, "dropped"), held = nrow(whole) - nrow(rows))
  structure(whole, dropped = dropped)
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
