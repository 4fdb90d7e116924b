# The random factors of some trials are their sides, each made of units.
random_sides <- function(trials) {
  rlang::set_names(c("person", "stimulus", names(trials$groups)))
}

# Each trial's unit on a side, or its `"cell"`.
side_index <- function(trials, side) {
  trials$groups[[side]]$index %||% trials[[side]]
}

side_labels <- function(trials, side) {
  switch(side,
    person = trials$participants, stimulus = trials$stimuli,
    cell = seq_along(trials$cells$n), trials$groups[[side]]$labels
  )
}

side_name <- function(trials, side) {
  switch(side,
    person = "participant", stimulus = "stimulus", trials$groups[[side]]$name
  )
}

#' The unit of an `outer` side that each unit of an `inner` one lies in
#' @param inner,outer Strings, as for `side_index()`.
#' @param trials List from `new_trials()`.
#' @return Integer vector, or `NULL` if some unit is in two.
#' @noRd
unit_levels <- function(trials, inner, outer) {
  n <- length(side_labels(trials, inner))
  inner <- side_index(trials, inner)
  outer <- side_index(trials, outer)
  known <- !is.na(inner + outer)
  levels <- outer[known][match(seq_len(n), inner[known])]
  if (all(levels[inner[known]] == outer[known])) levels
}

# For each side that no unit of `inner` straddles, those units' places in it.
outer_units <- function(trials, inner) {
  units <- lapply(random_sides(trials), function(outer) {
    unit_levels(trials, inner, outer)
  })
  Filter(Negate(is.null), units)
}

rated_units <- function(trials, side) {
  which(tabulate(side_index(trials, side)[!is.na(trials$rating)]) > 0)
}
