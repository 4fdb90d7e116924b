# The conditions of an experiment are part of a trial's impression, so their
# effects are free of context. Each has a fixed effect, and slopes over people
# and over stimuli. The slopes of one term may be correlated with each other, so
# that it makes no difference how a factor's levels are ordered or coded.
conditions_term <- list(
  df = function(study) ncol(study$trials$covariates$conditions),
  parameters = function(study) {
    names <- function(field) unique(unlist(lapply(study$slopes, `[[`, field)))
    error <- study$start$error
    join_parameters(
      variances(as.character(names("variance")), 0.03 * error, 0.01 * error),
      parameters(as.character(names("with")))
    )
  },
  nodes = function(study) {
    x <- study$trials$covariates$conditions
    z <- neutral_columns(study$trials)
    analysed <- ifelse(left_out(study$trials), NA, 1L)
    slopes <- lapply(study$slopes, function(slope) {
      people <- slope$side == "person"
      units <- seq_len(if (people) study$n_people else study$n_stimuli)
      (if (people) person_nodes else stimulus_nodes)(
        study, slope$variance,
        links = lapply(slope$with, function(name) {
          link(units, parameter = name)
        }),
        impression = list(
          link(analysed * study$trials[[slope$side]], z[, slope$column])
        )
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

# Where all of a condition's ratings are at one end, its latent effect has no
# bound. The standardised effects then get a normal prior with this variance,
# which is about that of the whole latent scale.
separated_variance <- 1

neutral_columns <- function(trials) {
  trials$covariates$conditions %*% trials$codings$conditions$basis
}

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

# A term with more columns than this has too many correlations to estimate, and
# its slopes share one variance.
most_correlated <- 4L

#' The slopes that a design allows
#'
#' @inheritParams with_terms
#' @return List with an element for each slope, named as its nodes are: its
#'   `side`, `"person"` or `"stimulus"`; its `term`, and `column` of
#'   `neutral_columns()`; the parameter of its `variance`; and, `with` each
#'   earlier slope of its term, the parameter of its regression on that one.
#' @noRd
find_slopes <- function(study) {
  term <- study$trials$codings$conditions$term
  slopes <- list()
  for (side in c("person", "stimulus")[
    !c("level", "stimulus") %in% study$held
  ]) {
    for (column in which(term %in% varying_terms(study$trials, side))) {
      name <- function(column) sprintf("conditions:%s:%d", side, column)
      own <- which(term == term[[column]])
      free <- length(own) <= most_correlated
      earlier <- own[free & own < column]
      slopes[[name(column)]] <- list(
        side = side, term = term[[column]], column = column,
        variance = name(if (free) column else own[[1]]),
        with = rlang::set_names(
          sprintf("%s:with:%d", name(column), earlier), name(earlier)
        )
      )
    }
  }
  slopes
}

#' The terms that vary within people, or within stimuli
#'
#' A term counts if, in at least two units, it varies in a way that the terms
#' before it do not, and leaves some ratings over to tell its slope from error.
#'
#' @param side String: `"person"` or `"stimulus"`.
#' @inheritParams mixed_study
#' @return Integer vector.
#' @noRd
varying_terms <- function(trials, side) {
  z <- neutral_columns(trials)
  term <- trials$codings$conditions$term
  rated <- which(!is.na(trials$rating))
  units <- lapply(split(rated, trials[[side]][rated]), function(rows) {
    cbind(1, z[rows, , drop = FALSE])
  })
  ranks <- function(terms) {
    columns <- c(TRUE, term %in% terms)
    vapply(units, function(x) qr(x[, columns, drop = FALSE])$rank, integer(1))
  }
  kept <- integer()
  before <- ranks(kept)
  for (candidate in unique(term)) {
    after <- ranks(c(kept, candidate))
    if (sum(after > before) >= 2 && sum(after) < length(rated)) {
      kept <- c(kept, candidate)
      before <- after
    }
  }
  kept
}

#' What the conditions add to each trial's impression
#' @param parts List from `condition_parts()`.
#' @param person,stimulus Integer vectors over trials: places in the fit, or
#'   `NA`.
#' @inheritParams mixed_study
#' @noRd
condition_shift <- function(parts, trials, person, stimulus) {
  own <- function(side, index) {
    slopes <- parts$slopes[[side]]$estimates[index, , drop = FALSE]
    replace(slopes, is.na(slopes), 0)
  }
  drop(trials$covariates$conditions %*% parts$effects) +
    rowSums(
      neutral_columns(trials) *
        (own("person", person) + own("stimulus", stimulus))
    )
}

# The mean of `x` over the rated trials of each cell, or of each stimulus.
cell_means <- function(x, trials, by = trials$cell,
                       n = length(trials$cells$n)) {
  rated <- !is.na(trials$rating)
  means <- group_means(x[rated], by[rated], n)
  replace(means, is.na(means), 0)
}
