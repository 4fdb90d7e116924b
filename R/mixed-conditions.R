# The conditions of an experiment are part of a trial's impression, so their
# effects are free of context. Each has a fixed effect, and slopes over every
# side that it varies within. No coding of a factor's levels changes the model.
conditions_term <- list(
  df = function(study) ncol(study$trials$covariates$conditions),
  parameters = function(study) {
    names <- \(field) setdiff(unlist(lapply(study$slopes, `[[`, field)), NA)
    # In very long series, even a tiny variance is far from zero.
    small <- study$start$error * min(0.01, 2 / mean(study$n_trials))
    join_parameters(
      variances(as.character(names("variance")), 3 * small, small),
      parameters(as.character(names("with")))
    )
  },
  nodes = function(study) {
    x <- study$trials$covariates$conditions
    z <- neutral_columns(study$trials)
    analysed <- ifelse(left_out(study$trials), NA, 1L)
    slopes <- lapply(study$slopes, function(slope) {
      units <- seq_along(side_labels(study$trials, slope$side))
      unit <- analysed * side_index(study$trials, slope$side)
      side_nodes(study, slope$side, slope$variance,
        base = probe_variance * is.na(slope$variance),
        links = lapply(slope$with, function(x) link(units, parameter = x)),
        impression = list(link(unit, z[, slope$column]))
      )
    })
    effects <- fixed_nodes(
      ncol(x), if (study$separated) separated_variance else Inf,
      impression = lapply(seq_len(ncol(x)), function(k) {
        link(analysed * k, x[, k])
      })
    )
    c(list(conditions = effects), slopes)
  }
)

# The loose solver keeps the fixed effects on the people's side, so its REML
# would not reach the variances of stimuli. This gives their side a vague copy.
mirror_term <- list(nodes = function(study) {
  trials <- study$trials
  z <- cbind(1, neutral_columns(trials))
  within <- c(FALSE, colSums(within_units(trials, "cell")^2) > 0)
  list(mirror = node_set(ncol(z),
    base = 25, place = "off", loose = "trunk",
    cell = lapply(which(!within), function(k) {
      link(k, cell_means(z[, k], trials))
    }),
    impression = lapply(which(within), function(k) {
      link(ifelse(left_out(trials), NA, k), z[, k])
    })
  ))
})

# Where all of a condition's ratings are at one end, its latent effect has no
# bound. The standardised effects then get a normal prior with this variance,
# which is about that of the whole latent scale.
separated_variance <- 1

#' The part of each column of `conditions` that lies between stimuli
#'
#' People may stretch a condition's effect as they do the stimuli's. Unless each
#' such column has a coefficient for that, the fit would take the stretching for
#' a sign that the effect is the stimuli's own.
#'
#' @param trials List from `new_trials()`.
#' @return List of vectors over cells, named by that coefficient, for the
#'   columns with over a twentieth of their variance there.
#' @noRd
stimulus_columns <- function(trials) {
  x <- trials$covariates$conditions
  columns <- lapply(seq_len(ncol(x) %||% 0), function(k) {
    means <- cell_means(x[, k], trials, trials$stimulus, length(trials$stimuli))
    means[trials$cells$stimulus]
  })
  names(columns) <- sprintf("scale:%d", seq_along(columns))
  Filter(function(column) mean(column^2) > 0.05, columns)
}

# The mean of `x` over the rated trials of each cell, or of each stimulus.
cell_means <- function(x, trials, by = trials$cell,
                       n = length(trials$cells$n)) {
  rated <- !is.na(trials$rating)
  means <- group_means(x[rated], by[rated], n)
  replace(means, is.na(means), 0)
}
