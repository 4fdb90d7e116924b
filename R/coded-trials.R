#' Ratings in the coded form that both models work on
#'
#' Trials are sorted by participant, then time. A cell is one participant's one
#' stimulus; cells are sorted by participant, then stimulus.
#'
#' @param participants,stimuli Vectors of the user's labels.
#' @param row Integer vector: each trial's row in the user's data.
#' @param person,stimulus Integer vectors: each trial's place in the labels.
#' @param depth Integer vector: earlier trials in the same run.
#' @param rating Double vector, with `NA` where missing.
#' @param runs Vector of the user's labels of runs.
#' @param run Integer vector: each trial's place in them.
#' @return List of the arguments and: `cell` for each trial; `cells`, a list of
#'   `person`, `stimulus`, `n` and `baseline`; and each participant's `level`.
#' @noRd
new_trials <- function(participants, stimuli, row, person, stimulus, depth,
                       rating, runs, run) {
  by_cell <- order(person, stimulus)
  first <- differs((person * as.double(length(stimuli)) + stimulus)[by_cell])
  cell <- integer(length(row))
  cell[by_cell] <- cumsum(first)
  add_baselines(list(
    participants = participants, stimuli = stimuli, row = row, person = person,
    stimulus = stimulus, depth = depth, rating = rating, cell = cell,
    runs = runs, run = run,
    cells = list(
      person = person[by_cell[first]], stimulus = stimulus[by_cell[first]]
    )
  ))
}

# A cell with no rating stands at its participant's mean, and a participant
# with none at the mean of everyone.
add_baselines <- function(trials) {
  rated <- trials[c("rating", "person", "cell")]
  if (anyNA(rated$rating)) rated <- lapply(rated, `[`, !is.na(rated$rating))
  cells <- trials$cells
  trials$level <- group_means(
    rated$rating, rated$person, length(trials$participants)
  )
  trials$level[is.na(trials$level)] <- mean(rated$rating)
  cells$n <- tabulate(rated$cell, length(cells$person))
  cells$baseline <- group_sums(rated$rating, rated$cell, length(cells$n)) /
    cells$n
  cells$baseline[cells$n == 0] <- trials$level[cells$person[cells$n == 0]]
  trials$cells <- cells
  trials
}

#' Keep some trials, or put them in another order
#' @param trials List from `new_trials()`.
#' @param index Integer or logical vector of trials. What is kept of each run
#'   must be its beginning.
#' @param depth,person Integer vectors: the depths and people of the result.
#' @noRd
slice_trials <- function(trials, index, depth = trials$depth[index],
                         person = trials$person[index]) {
  sliced <- new_trials(
    trials$participants, trials$stimuli, trials$row[index], person,
    trials$stimulus[index], depth, trials$rating[index], trials$runs,
    trials$run[index]
  )
  sliced$codings <- trials$codings
  sliced$unordered <- trials$unordered
  if (!is.null(trials$groups)) {
    sliced$groups <- lapply(trials$groups, function(group) {
      replace(group, "index", list(group$index[index]))
    })
  }
  if (!is.null(trials$covariates)) {
    sliced$covariates <- lapply(trials$covariates, vctrs::vec_slice, index)
  }
  sliced
}

#' Which trials come before each participant's last few?
#'
#' @param later Number: below 1, the share of each participant's trials that
#'   count as later; otherwise how many do.
#' @inheritParams slice_trials
#' @return Logical vector.
#' @noRd
early_trials <- function(trials, later) {
  counts <- tabulate(trials$person, length(trials$participants))
  held <- if (later < 1) floor(counts * later + 0.5) else later
  sequence(counts) <= (counts - held)[trials$person]
}

#' The centre and spread that the C cores' units are based on
#' @inheritParams slice_trials
#' @noRd
rating_units <- function(trials) {
  rating <- trials$rating[!is.na(trials$rating)]
  centre <- mean(rating)
  # Dividing by the range first keeps the squares of extreme scales finite.
  reach <- max(abs(rating - centre))
  spread <- if (reach > 0) reach * stats::sd((rating - centre) / reach) else 1
  list(centre = centre, spread = spread)
}

standardise <- function(x, units) {
  (x - units$centre) / units$spread
}

#' Trials as `r_series()` reads them in C
#' @param units List from `rating_units()`.
#' @param baseline Double vector: what each cell's missing ratings stand at.
#' @inheritParams slice_trials
#' @noRd
as_series <- function(trials, units, baseline = trials$cells$baseline) {
  missing <- is.na(trials$rating)
  rating <- trials$rating
  rating[missing] <- baseline[trials$cell[missing]]
  list(
    cell = trials$cell - 1L, depth = trials$depth, rated = as.integer(!missing),
    rating = standardise(rating, units), n_cells = length(baseline),
    baseline = standardise(baseline, units), count = trials$cells$n
  )
}

#' Refuse ratings that no model can learn from
#' @param column String: the name of the rating column.
#' @param call Environment of the function that the user called.
#' @inheritParams slice_trials
#' @noRd
check_ratings_vary <- function(trials, column, call) {
  check_any_rating(trials, column, call)
  rating <- trials$rating[!is.na(trials$rating)]
  if (length(rating) > 1 && all(rating == rating[[1]])) {
    abort_judgr("constant", c(
      "Every rating in column {.val {column}} is {rating[[1]]}.",
      i = "Constant ratings hold nothing to estimate. Is it the right column?"
    ), call = call)
  }
}

check_any_rating <- function(trials, column, call) {
  if (all(trials$cells$n == 0)) {
    abort_judgr(
      "no_ratings", "Every rating in column {.val {column}} is missing.",
      call = call
    )
  }
}

abort_too_few_trials <- function(h, have, need, where = "the data",
                                 advice = NULL, call) {
  abort_judgr("too_few_trials", c(
    "Too few trials for a model with {.code h = {h}}.",
    x = paste0(
      "It needs {need} ratings",
      if (h > 0) " that each follow {h} trial{?s} of the same run",
      ", and {where} have {have}."
    ),
    i = if (h > 1) "Lower {.arg h}, or collect more ratings.",
    i = advice
  ), call = call)
}

#' The trials of some people, who are numbered afresh. One can come twice.
#' @param people Integer vector.
#' @inheritParams slice_trials
#' @noRd
take_people <- function(trials, people) {
  rows <- split(seq_along(trials$person), trials$person)[people]
  own <- Filter(function(side) {
    !is.null(unit_levels(trials, side, "person"))
  }, names(trials$groups))
  trials$participants <- seq_along(people)
  trials <- slice_trials(
    trials, unlist(rows, use.names = FALSE),
    person = rep(seq_along(people), lengths(rows))
  )
  # A group that is nested in people is each copy's own.
  for (side in own) {
    index <- trials$groups[[side]]$index
    index <- replace(pair_ids(trials$person, index), is.na(index), NA)
    trials$groups[[side]][c("labels", "index")] <-
      list(seq_len(max(index, na.rm = TRUE)), index)
  }
  trials
}

#' Number each participant's each run
#' @param trials List from `new_trials()`.
#' @return List: each trial's `index`, and each sitting's `person` and `run`.
#' @noRd
sittings <- function(trials) {
  index <- pair_ids(trials$person, trials$run)
  first <- !duplicated(index)
  list(index = index, person = trials$person[first], run = trials$run[first])
}

ratings_by_person <- function(trials) {
  tabulate(trials$person[!is.na(trials$rating)], length(trials$participants))
}

#' Each stimulus's number of raters `n`, and their mean `baseline`
#' @param trials List from `new_trials()`.
#' @return List of those and `average()`, which gives any value's mean over
#'   them.
#' @noRd
stimulus_means <- function(trials) {
  rated <- trials$cells$n > 0
  stimulus <- trials$cells$stimulus[rated]
  n <- tabulate(stimulus, length(trials$stimuli))
  average <- function(x) group_means(x[rated], stimulus, length(n))
  list(n = n, average = average, baseline = average(trials$cells$baseline))
}

# The least by which two ratings differ.
rating_step <- function(trials) {
  min(diff(sort(unique(trials$rating))))
}

left_out <- function(trials) {
  trials$covariates$left_out %||% logical(length(trials$rating))
}

# Every rating that was given, whether or not it is analysed.
given_ratings <- function(trials) {
  out <- left_out(trials)
  replace(trials$rating, out, trials$covariates$context[out])
}
