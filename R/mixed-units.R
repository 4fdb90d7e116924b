# What each person, stimulus or group says by itself about its own slopes, as
# the core's units.h has it.

#' The equations of each unit's intercept and slopes
#' @inheritParams fit_model
#' @return List, over the sides with slopes, of matrices of nodes with a row for
#'   each set and a column for each unit that has ratings.
#' @noRd
unit_members <- function(model, study) {
  sides <- unique(vapply(study$slopes, `[[`, "", "side"))
  network <- network_of(model, study)
  lapply(rlang::set_names(sides), function(side) {
    intercept <- setdiff(if (side == "person") "level" else side, study$held)
    sets <- rlang::set_names(c(intercept, names(slopes_of(study, side))))
    rated <- rated_units(study$trials, side)
    do.call(rbind, lapply(sets, function(set) nodes_of(network, set)[rated]))
  })
}

#' The units' scores, on the latent scale
#'
#' @param at List from `ask_model()`.
#' @param spread Number: the unit of the latent scale.
#' @inheritParams fit_model
#' @return List over sides: the rated `units`, and their `df`; the sides that
#'   are nested `within` it; over a unit's equations, which is a `slope`,
#'   whether it is `spent`, its prior `variance`, and its `effects` on the
#'   neutral columns, by column; and arrays with the units last, of the
#'   `score`s, their `curvature`, and how each `moves` the intercept and the
#'   neutral effects.
#' @noRd
unit_scores <- function(at, study, spread) {
  members <- unit_members(at, study)
  found <- at$uncertainty$units
  n <- sqrt(length(at$uncertainty$covariance))
  moves <- solve(
    neutral_frame(study$trials$codings$conditions),
    matrix(found$moves, n)[tested_fixed(at, n), , drop = FALSE]
  )
  side_of <- function(sizes) factor(rep(names(members), sizes), names(members))
  curvatures <- split(
    found$curvature, side_of(lengths(members) * vapply(members, nrow, 1L))
  )
  columns <- split(seq_len(ncol(moves)), side_of(lengths(members)))
  Map(function(nodes, side) {
    shape <- dim(nodes)
    df <- max(shape[[2]] - 1 - between_df(study$trials, side), 1)
    # The stimuli's side of the loose solver takes the fixed effects as known.
    place <- model_places(at, study)[[nodes[[1]]]]
    share <- if (place >= places[["leaf"]]) df / shape[[2]] else 1
    inner <- Filter(function(inner) {
      !is.null(unit_levels(study$trials, inner, side))
    }, setdiff(names(members), side))
    curvature <- curvatures[[side]] * share / spread^2
    c(unit_equations(at, study, side, rownames(nodes), spread), list(
      units = rated_units(study$trials, side), df = df, within = inner,
      score = array(at$posterior$score[nodes], shape) / spread,
      curvature = array(curvature, shape[c(1, 1, 2)]),
      moves = array(moves[, columns[[side]]], c(nrow(moves), shape))
    ))
  }, members, names(members))
}

unit_equations <- function(at, study, side, sets, spread) {
  slopes <- slopes_of(study, side)
  slope <- sets %in% names(slopes)
  field <- function(name) unlist(lapply(unname(slopes), `[[`, name))
  stretch <- spread_effects(at, study)[sets[!slope]][1][[1]]
  effects <- solve(slope_regression(at, study, side))[, field("column")]
  list(
    slope = slope, spent = c(logical(sum(!slope)), is.na(field("variance"))),
    variance = spread^2 *
      unname(variance_of(at, c(sets[!slope], field("variance")))),
    effects = unname(cbind(if (!all(slope)) stretch %||% 0, effects))
  )
}

# Which of `n` fixed effects are the intercept and the conditions'.
tested_fixed <- function(model, n) {
  setdiff(seq_len(n), 1 + seq_len(n_opening(model)))
}

#' What `individual_effects()` needs
#'
#' An experiment's model takes people to be equally noisy. Each person's factor
#' on that is found here, and pooled by the method of moments.
#'
#' @param people The people's element of `unit_scores()`, or `NULL`.
#' @inheritParams unit_scores
#' @return `people`, with their `noise`, and the `error_df`.
#' @noRd
with_own_noise <- function(people, at, study) {
  if (is.null(people)) {
    return(NULL)
  }
  rated <- !is.na(study$rating)
  by_person <- function(x) {
    as.vector(rowsum(x[rated], study$trials$person[rated]))
  }
  squares <- posterior_of(at, study, "trial", "score")^2
  curvature <- posterior_of(at, study, "trial", "curvature")
  total <- pmax(by_person(curvature), 1e-12)
  usual <- max(sum(squares[rated]) / sum(total), 1e-12)
  noise <- by_person(squares) / total / usual
  df <- total^2 / pmax(by_person(curvature^2), 1e-24)
  df <- pmax(df - length(people$slope), 1)
  between <- max(stats::weighted.mean((noise - 1)^2 - 2 / df, df), 1e-9)
  prior <- max(2 / between, 4)
  c(people, list(
    noise = (prior + df * noise) / (prior + df),
    error_df = max(sum(rated) - length(people$score), 1)
  ))
}
