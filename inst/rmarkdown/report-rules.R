# A report's `filter` and `exclude`: which rows go, and which hold a place.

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

# The column of a rating or a choice, if the file has a row for each trial.
response_column <- function(rows, params) {
  intersect(c(params$rating, params$chosen), names(rows))
}

# The columns that part one series of trials from another.
trial_series <- function(rows, params) {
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
  if (is.null(given(filter)) || length(response_column(rows, params)) == 0) {
    return()
  }
  series <- trial_series(rows, params)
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
# response, unless its whole series went.
held_places <- function(rows, kept, params) {
  series <- trial_series(rows, params)
  held <- !kept & vctrs::vec_in(series, series[kept, , drop = FALSE])
  response <- response_column(rows, params)
  if (any(held) && length(response) > 0) {
    rows[[response]][held] <- NA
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
