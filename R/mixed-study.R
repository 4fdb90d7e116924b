#' What the mixed model needs to know of a study, whatever its family and terms
#'
#' @param trials List from `new_trials()`.
#' @param call Environment of the function that the user called.
#' @return List: as `new_study()`, with any `groups` and `slopes`, and the
#'   `solvers`.
#' @noRd
mixed_study <- function(trials, call) {
  check_mixed_size(trials, "any", call)
  study <- new_study(
    trials, rating_units(trials), held_variances(trials, call), call
  )
  study$groups <- place_groups(trials, study$held)
  if (!is.null(trials$codings$conditions)) {
    check_conditions(trials, call)
    study$slopes <- find_slopes(study)
  }
  study$solvers <- choose_solvers(study)
  study
}

#' @param units List from `rating_units()`.
#' @param held Character vector from `held_variances()`.
#' @inheritParams mixed_study
#' @return List of the arguments; the standardised `rating`s that are analysed,
#'   and all those `given`; which stimuli are `analysed`; some counts; and
#'   `tick()`, which reports progress.
#' @noRd
new_study <- function(trials, units, held, call) {
  n_stimuli <- length(trials$stimuli)
  list(
    trials = trials, units = units, held = held, call = call,
    rating = standardise(trials$rating, units),
    given = standardise(given_ratings(trials), units),
    analysed = tabulate(trials$stimulus[!left_out(trials)], n_stimuli) > 0,
    n_people = length(trials$participants), n_stimuli = n_stimuli,
    n_rated = ratings_by_person(trials), n_trials = tabulate(trials$person),
    n_runs = tabulate(sittings(trials)$person), tick = function() NULL
  )
}

#' The variances that a design cannot tell from another
#'
#' With `"taste"`, that is held equal to error. The others are held at zero:
#' `"stimulus"`, `"level"` and, as `"cell"`, taste.
#' @inheritParams mixed_study
#' @return Character vector.
#' @noRd
held_variances <- function(trials, call) {
  cells <- lapply(trials$cells, `[`, trials$cells$n > 0)
  shared <- anyDuplicated(cells$stimulus) > 0
  repeated <- any(cells$n > 1)
  experiment <- !is.null(trials$codings$conditions)
  if (!experiment) check_repeated(cells, shared || repeated, call)
  fixed <- experiment && has_fixed_stimuli(trials)
  single <- !anyDuplicated(cells$person)
  names(which(c(
    stimulus = !shared || fixed, taste = !repeated,
    level = length(unique(cells$person)) == 1 || single && !repeated,
    cell = repeated && (single || fixed && length(unique(cells$person)) > 1)
  )))
}

# Those variances, named as a fit names its standard deviations.
held_parts <- function(held) sub("cell", "taste", held)

# Without conditions there is nothing to find but impressions.
check_repeated <- function(cells, again, call) {
  if (!again) {
    abort_judgr("no_repeats", c(
      "No stimulus was rated more than once, by one participant or by two.",
      i = "Nothing then separates an impression from error. Collect repeats, or
           {.fn decontaminate} these ratings under a fit to other people's."
    ), call = call)
  }
  if (length(unique(cells$stimulus)) < 2) {
    abort_judgr(
      "one_stimulus", "Without {.arg conditions}, the mixed model needs ratings
                       of at least two stimuli.",
      call = call
    )
  }
}

#' Give a study a family, as it starts
#' @param study List from `mixed_study()`.
#' @param name String.
#' @return The study, with the `family` for its standardised ratings; its
#'   `start`ing values; and whether some condition is `separated`.
#' @noRd
with_family <- function(study, name) {
  rated <- !is.na(study$rating)
  rating <- study$rating[rated]
  family <- family_kind(list(name = name))$start(rating)
  if (!is_linear(family)) {
    family <- with_scores(family, rating, normal_scores(rating))
  }
  study$family <- family
  study$start <- starting_values(study, rating_scores(family, study$rating))
  study$separated <- !is.null(study$trials$covariates$conditions) &&
    has_separated_cell(study$trials, family)
  study
}

# A covariate's values are no cells: one of them at an end of the scale bounds
# no effect, unless all the others but one are at an end too.
has_separated_cell <- function(trials, family) {
  rated <- !is.na(trials$rating)
  rating <- trials$rating[rated]
  z <- round(neutral_columns(trials)[rated, , drop = FALSE], 8)
  few <- function(x) vctrs::vec_unique_count(x) <= length(rating) / 10
  cells <- cbind(0, z[, !covariate_columns(trials), drop = FALSE])
  pure <- function() {
    value <- vctrs::vec_group_id(z)
    inner <- !rating %in% range(rating)[family$mass == 1]
    mixed <- inner | rating != rating[match(value, value)]
    length(unique(value[mixed])) <= 1 && is_separated(family, rating, z)
  }
  few(cells) && is_separated(family, rating, cells) || few(z) && pure()
}

#' Rough variances and effects from the cell means, to start the search
#' @param score Double vector over trials, on the latent scale.
#' @inheritParams with_family
#' @return List: the variances; each cell's stimulus `effect`, by the other
#'   raters; and each trial's `guess`.
#' @noRd
starting_values <- function(study, score) {
  trials <- add_baselines(replace(study$trials, "rating", list(score)))
  cells <- lapply(trials$cells, `[`, trials$cells$n > 0)
  centred <- cells$baseline - trials$level[cells$person]
  raters <- tabulate(cells$stimulus, study$n_stimuli)
  effect <- group_sums(centred, cells$stimulus, study$n_stimuli) / (raters + 1)
  left <- mean((centred - effect[cells$stimulus])^2)

  within <- score - trials$cells$baseline[trials$cell]
  repeats <- sum(cells$n - 1)
  # Scores lack what the latent value varies within a rating.
  lost <- max(1 - stats::var(score, na.rm = TRUE), 0)
  error <- if (repeats > 0) {
    sum(within^2, na.rm = TRUE) / repeats + lost
  } else {
    (left + lost) / 2
  }
  error <- max(error, 1e-3)
  variances <- c(
    stimulus = mean(effect[cells$stimulus]^2),
    taste = left - (error - lost) * mean(1 / cells$n),
    level = mean(trials$level[cells$person]^2) - left / mean(study$n_rated)
  )
  rated <- trials$cells$n > 0
  own <- rated * (trials$cells$baseline - trials$level[trials$cells$person])
  counts <- raters[trials$cells$stimulus] + 1
  c(as.list(pmax(variances, 0.03 * error)), list(
    error = error,
    effect = (effect[trials$cells$stimulus] * counts - own) / (counts - rated),
    guess = trials$level[trials$person] + effect[trials$stimulus]
  ))
}
