# Further random factors. A group that each person is in, as a class, is the
# mean of its people's levels, and one that each stimulus is in is the mean of
# their effects. Any other enters each cell or, if it must, each trial.
groups_term <- list(
  parameters = function(study) {
    error <- study$start$error
    variances(names(study$groups), 0.1 * error, 0.01 * error)
  },
  nodes = function(study) {
    Map(function(group, side) {
      in_cell <- unit_levels(study$trials, "cell", side)
      enters <- if (!is.null(in_cell)) {
        list(cell = list(link(in_cell)))
      } else {
        list(impression = list(link(side_index(study$trials, side))))
      }
      rlang::exec(side_nodes, study, side, side, !!!enters[is.na(group$over)])
    }, study$groups, names(study$groups))
  }
)

#' How each group lies among people and stimuli
#' @param held Character vector from `held_variances()`.
#' @param trials List from `new_trials()`.
#' @return `NULL`, or for each group: the side that it is `over`, or `NA`; and
#'   where its nodes go, as `node_set()` takes that.
#' @noRd
place_groups <- function(trials, held) {
  places <- lapply(names(trials$groups), function(side) {
    holds <- function(unit) !is.null(unit_levels(trials, unit, side))
    over <- c("person", "stimulus")[
      c(holds("person"), holds("stimulus")) & !c("level", "stimulus") %in% held
    ][1]
    owner <- if (is.na(over)) unit_levels(trials, side, "person")
    stimulus <- if (is.na(over) && !"stimulus" %in% held) {
      unit_levels(trials, side, "stimulus")
    }
    list(over = over, where = if (!is.null(owner)) {
      list(owner = pick(owner, seq_along(owner), 1), place = "person")
    } else if (!is.null(stimulus)) {
      list(stimulus = stimulus, place = "shared", loose = "root")
    } else {
      list(place = "shared", loose = if (over %in% "stimulus") "trunk")
    })
  })
  if (length(places) > 0) rlang::set_names(places, names(trials$groups))
}

#' A node for each unit of a side
#' @param side String: one of `random_sides()`.
#' @param ... Passed to `node_set()`, from its `variance` on.
#' @inheritParams with_terms
#' @noRd
side_nodes <- function(study, side, ...) {
  switch(side,
    person = person_nodes(study, ...),
    stimulus = stimulus_nodes(study, ...),
    rlang::exec(
      node_set, length(side_labels(study$trials, side)), ...,
      !!!study$groups[[side]]$where
    )
  )
}

# Links from each unit of a side to the groups that are over it.
group_links <- function(study, side) {
  over <- Filter(function(group) group$over %in% side, study$groups)
  lapply(rlang::set_names(as.character(names(over))), function(group) {
    link(unit_levels(study$trials, side, group))
  })
}
