#' Estimate a factor on each participant's weights, pooled toward 1
#'
#' Each round approximates every participant's log-likelihood by a parabola in
#' their factor, pools the parabolas' peaks as a random-effects meta-analysis
#' would, and refits the other parameters at the pooled factors.
#'
#' @inheritParams maximise_mixed
#' @param parameters Double vector: the maximum with all factors at 1.
#' @return List: each participant's `estimate` and `se`; their true `sd`; the
#'   `parameters`; `scale_variance`, which that spread adds to the weights'
#'   common scale; `penalty`, which takes the likelihood at the estimates to
#'   Laplace's approximation of the marginal one; and `converged`.
#' @noRd
estimate_susceptibility <- function(problem, h, parameters) {
  factors <- problem$series$susceptibility
  fit_at <- function(factors, ...) {
    problem$series$susceptibility <- factors
    maximise_mixed(problem, h, parameters, ...)$maxima[[1]]
  }
  score_at <- function(factors) {
    -fit_at(factors, max_iterations = 0L)$by_susceptibility / 2
  }
  share <- group_sums(
    problem$series$count, problem$series$cell_person + 1L, length(factors)
  ) / problem$n_rated

  score <- score_at(factors)
  step <- 0
  reach <- 0.25
  for (round in seq_len(100)) {
    # Participants barely affect one another, so one nudge serves them all. A
    # few ratings can give a parabola that is flat or upside down.
    information <- (score - score_at(factors + 1e-4)) / 1e-4
    information <- pmax(information, 0.25 * share * sum(information), 1e-8)
    pooled <- pool_peaks(factors + score / information, 1 / information)
    wanted <- pooled$estimate - factors
    settled <- max(abs(wanted) * sqrt(information)) < 0.02
    if (settled) break
    # A parabola holds only nearby: a factor that overshot takes shorter steps.
    reach <- ifelse(wanted * step < 0, reach / 2, pmin(1.2 * reach, 0.25))
    step <- pmin(pmax(wanted, -reach), reach)
    factors <- factors + step
    refit <- fit_at(factors, tolerance = 1e-4)
    parameters <- refit$parameters
    score <- -refit$by_susceptibility / 2
  }

  # Weights refitted at factors that came from the same ratings are too large.
  # The pooled centre is by how much.
  parameters[-(1:3)] <- parameters[-(1:3)] * pooled$centre
  information <- information * pooled$centre^2
  variance <- pooled$variance
  list(
    estimate = factors, se = sqrt(variance / (1 + variance * information)),
    sd = sqrt(variance), parameters = parameters, converged = settled,
    scale_variance = 1 / sum(1 / (variance + 1 / information)) -
      1 / sum(information),
    penalty = if (variance > 0) {
      sum((factors - 1)^2 / variance + log1p(variance * information)) / 2
    } else {
      0
    }
  )
}

#' Pool noisy estimates by maximum likelihood, and rescale them to mean 1
#' @param peak,noise Double vectors: the estimates and their variances.
#' @return List: the pooled `estimate`s, the `variance` of the true values, and
#'   the `centre` that they had before rescaling.
#' @noRd
pool_peaks <- function(peak, noise) {
  centre_at <- function(variance) {
    stats::weighted.mean(peak, 1 / (variance + noise))
  }
  deviance <- function(sd) {
    total <- sd^2 + noise
    sum(log(total) + (peak - centre_at(sd^2))^2 / total)
  }
  best <- stats::optimize(deviance, c(0, 3), tol = 1e-6)
  variance <- if (best$objective < deviance(0) - 1e-9) best$minimum^2 else 0
  centre <- centre_at(variance)
  shrunk <- centre + variance / (variance + noise) * (peak - centre)
  # A mean near zero is no unit to measure in.
  unit <- max(centre, 0.5)
  list(
    estimate = 1 + (shrunk - centre) / unit, variance = variance / unit^2,
    centre = centre
  )
}
