# A study of reproductions: checked, in order of time, and cut into units.

# A person's own bias and noise cannot be told from fewer responses.
least_responses <- 8

#' Check the data of `serial_dependence()`
#'
#' @param data Tibble.
#' @param columns List from `rating_columns()`.
#' @param settings List of the other arguments, checked.
#' @param call Environment of the function that the user called.
#' @return List. Over trials: `row`, `person` and `depth`, as in `new_trials()`;
#'   the `stimulus`, `response` and `error`; the `level` of `by`; and the
#'   `unit`, which is one person at one level, or `NA` for a trial that is only
#'   context. Also the labels of `participants` and `levels`, the `period`, the
#'   `span` of the stimuli, whether they follow each other `even`ly round a
#'   circle, and the `terms`: a data frame of each `source` and `lag`.
#' @noRd
serial_study <- function(data, columns, settings, call) {
  trials <- read_trials(data, columns[names(columns) != "by"], call)
  check_not_screens(trials, call, valued = TRUE)
  check_on_scale(trials, settings$range, columns$rating, call)
  stimulus <- column_numbers(
    data[[columns$stimulus]], columns$stimulus, NULL, FALSE, call
  )[trials$row]
  study <- c(trials[c("row", "person", "depth", "participants")], list(
    stimulus = stimulus, response = trials$rating, period = settings$period,
    error = wrapped(trials$rating - stimulus, settings$period),
    span = settings$period %||% diff(range(stimulus)),
    terms = expand.grid(
      lag = seq_len(settings$lags), source = settings$from,
      stringsAsFactors = FALSE
    )[2:1]
  ), serial_levels(data, columns$by, trials$row, call))
  check_reproductions(study, columns, call)
  study$even <- !is.null(study$period) &&
    abs(Re(resultant(diff(stimulus), study$period))) < 0.05
  unit <- pair_ids(study$person, study$level)
  unit[is.na(study$error) | is.na(study$level)] <- NA
  unit[tabulate(unit)[unit] < least_responses] <- NA
  study$unit <- match(unit, sort(unique(unit)))
  led <- !is.na(study$unit) & study$depth >= settings$lags
  if (any(tabulate(study$level[led], max(length(study$levels), 1)) < 20)) {
    abort_judgr("too_few", c(
      "Too few responses have {settings$lags} earlier trial{?s} in their run.",
      i = "It takes 20, from people with {least_responses} or more each, and as
           many at each level of any {.arg by}."
    ), call = call)
  }
  check_people_sampled(study, columns, call)
  study
}

# Tests rest on how people differ, which a copy or a lone person cannot show.
check_people_sampled <- function(study, columns, call) {
  used <- !is.na(study$unit)
  errors <- split(study$error[used], study$person[used])
  copies <- duplicated(errors) & lengths(lapply(errors, unique)) > 4
  if (any(copies)) {
    abort_judgr("copies", "The responses of
      {.val {label_text(study$participants[as.integer(names(errors)[copies])])}}
      are a copy of someone else's. Was a file read twice?", call = call)
  }
  alone <- tabulate(study$level[used & !duplicated(study$unit)]) == 1
  if (length(errors) > 1 && any(alone)) {
    abort_judgr("too_few", c(
      "Only one person has {.val {label_text(study$levels[alone])}} in
       {.val {columns$by}}, so its pull cannot be told from theirs.",
      i = "Leave that level out. To compare people, fit without {.arg by} and
           use {.fn individual_effects}."
    ), call = call)
  }
}

# Each trial's `level` of the column `by`, and their labels, the `levels`.
serial_levels <- function(data, by, rows, call) {
  if (is.null(by)) {
    return(list(level = rep(1L, length(rows))))
  }
  value <- formula_values(rlang::expr(factor(!!as.name(by))), data, NULL, call)
  value <- value[[1]]
  found <- column_labels(value[!is.na(value)], by, call = call) |>
    suppressMessages()
  if (!length(found$labels) %in% 2:6) {
    abort_judgr("column", "{.arg by} must have 2 to 6 levels, but {.val {by}}
      has {length(found$labels)}.", call = call)
  }
  list(level = match_labels(value, found$labels)[rows], levels = found$labels)
}

# A wrong period or unit would give a plausible curve.
check_reproductions <- function(study, columns, call) {
  given <- !is.na(study$response)
  stimulus <- study$stimulus[given]
  response <- study$response[given]
  refuse <- function(...) {
    abort_judgr("period", c(...), call = call, env = parent.frame())
  }
  if (vctrs::vec_unique_count(stimulus) < 3) {
    refuse("Column {.val {columns$stimulus}} must have three or more values.")
  }
  period <- study$period
  turn <- wrap_period(response, stimulus)
  if (turns_twice(stimulus, response, period)) {
    refuse(
      "The responses tell apart angles that are {format_signif(period)} apart.",
      i = "If they are directions, double the {.arg period}. If not, take the
           stimuli modulo it, with {.code %%}."
    )
  }
  if (!is.null(turn) && (period %||% Inf) > 1.5 * turn) {
    refuse(
      "The responses wrap round after about {format_signif(turn, 2)}.",
      i = "Give that {.arg period}: 180 for orientations, 360 for directions and
           colours, or {.code pi} or {.code 2 * pi} in radians."
    )
  }
  if (!is.null(period) && diff(range(stimulus)) < period / 25) {
    refuse("The stimuli span only {format_signif(diff(range(stimulus)))} of a
            {.arg period} of {format_signif(period)}. Are they in radians?")
  }
  if (!reproduces(stimulus, response, period)) {
    refuse(
      "The values in {.val {columns$rating}} do not reproduce those in
       {.val {columns$stimulus}}.",
      i = "Both must be in one unit, and the first must be the response, not its
           error. For ratings on a scale of their own, use {.fn i3_mixed}."
    )
  }
}

# Do the responses keep to the same one of two turns as their stimuli?
turns_twice <- function(stimulus, response, period) {
  gather <- function(period) Re(resultant(response - stimulus, period))
  !is.null(period) && diff(range(stimulus)) > 1.4 * period &&
    diff(range(stimulus)) <= 2 * period &&
    gather(2 * period) > gather(period) / 2
}

# On a circle, errors must gather. On a line, the two must be of like size.
reproduces <- function(stimulus, response, period) {
  if (!is.null(period)) {
    errors <- resultant(response - stimulus, period)
    return(Re(errors) > 0.1 && abs(Arg(errors)) < pi / 4)
  }
  spread <- function(x) diff(stats::quantile(x, c(0.05, 0.95), names = FALSE))
  spread(response) > spread(stimulus) / 5 &&
    abs(stats::median(response - stimulus)) < spread(stimulus) &&
    stats::cor(rank(stimulus), rank(response)) > 0.1
}

# The trials of each unit.
unit_rows <- function(study) {
  unname(split(seq_along(study$unit), study$unit))
}
