#' The raters whom `screen_raters()` flags as reversed
#' @param fit A fit from `new_ratings_fit()`.
#' @return List of their places: as a `camp` if they are many, or as `slips` if
#'   they are rare and the fit can turn them round.
#' @noRd
reversed_raters <- function(fit) {
  trials <- fit$trials
  rated <- !is.na(trials$rating)
  person <- trials$person[rated]
  n <- length(trials$participants)
  z <- own_variation(trials$rating[rated], person, n)$z
  found <- which(is_reversed(
    group_agreement(z, person, trials$stimulus[rated], n)
  ))
  # One of eight, or two of 32.
  rare <- length(found) <= min(2, sqrt(length(unique(person)) / 8))
  list(
    slips = if (rare && !is.null(fit$scale)) found,
    camp = if (!rare) found
  )
}

# The doubts that bear on norms alone.
norms_doubts <- function(fit) {
  lists <- disjoint_doubt(fit$trials) %||% lists_doubt(fit$trials)
  c(lists, if (is.null(fit[["saved_norms"]])) {
    reversed_doubt(fit)
  } else {
    doubt("saved_norms", "The norms are those of the release that saved this
      fit, and can lie far from the raters' mean. Fit it again with
      `update(fit, family = \"auto\")`.")
  })
}

reversed_doubt <- function(fit) {
  found <- lapply(reversed_raters(fit), function(x) fit$trials$participants[x])
  if (length(found$slips) > 0) {
    doubt("reversed_slip", "{length(found$slips)} rater{?s} seem{?s/} to have
      reversed the scale, and {?is/are} turned round in the norms.
      screen_raters() shows who.", found$slips)
  } else if (length(found$camp) > 0) {
    doubt("reversed_camp", "{length(found$camp)} rater{?s} put the stimuli the
      other way round from the rest. That is too large a share to take for a
      slip, so the norms count them as they answered. If they misread the scale,
      reverse their ratings and fit again.", found$camp)
  }
}

disjoint_doubt <- function(trials) {
  cells <- lapply(trials$cells, `[`, trials$cells$n > 0)
  n <- max(linked_groups(cells$person, cells$stimulus))
  if (n > 1 && anyDuplicated(cells$stimulus) > 0) {
    doubt("disjoint", "The raters form {n} groups that share no stimulus. A
      group that rated higher cannot be told from a list that deserved it, so
      the norms are on one scale only if people were dealt out to the lists at
      random.")
  }
}

# Where a few groups of raters had lists that overlap. A group may rate shared
# stimuli higher because it is generous, or because of what else it saw.
lists_doubt <- function(trials) {
  cells <- lapply(trials$cells, `[`, trials$cells$n > 0)
  person <- match(cells$person, unique(cells$person))
  stimulus <- match(cells$stimulus, unique(cells$stimulus))
  unshared <- unshared_raters(person, stimulus)
  if (
    anyDuplicated(stimulus) > 0 &&
      isTRUE(unshared * mean(tabulate(stimulus)) > 0.1) &&
      habit_df(person, stimulus, unshared) < min(max(person) / 5, 10)
  ) {
    doubt("lists", "Groups of raters had different lists. Each norm is for
      raters like those who rated it: shared stimuli do not bring unlike groups
      onto one scale. So lists compare only if people were dealt out to them at
      random.")
  }
}
