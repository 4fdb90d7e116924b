#' How far each person stretches the differences between the norms
#'
#' A pattern of shared taste can run with the stimulus effects. The fit then
#' trades a person's scale against their loading, and only the sum means
#' anything: it is the slope of their views on the average person's.
#'
#' @param fit An `i3_mixed`.
#' @return List over people of the `estimate` and its `se`, or `NULL` if the fit
#'   lacks either term.
#' @noRd
overall_scales <- function(fit) {
  taste <- fit$shared_taste
  if (is.null(fit$scale) || is.null(taste)) {
    return(NULL)
  }
  cells <- lapply(fit$trials$cells, `[`, fit$trials$cells$n > 0)
  n <- length(fit$level)
  centred <- function(x) x - group_means(x, cells$person, n)[cells$person]
  norm <- centred(fit$norm[cells$stimulus])
  view <- fit$scale$estimate[cells$person] *
    fit$stimulus_effect[cells$stimulus] + rowSums(
    taste$loadings[cells$person, , drop = FALSE] *
      taste$factors[cells$stimulus, , drop = FALSE]
  )
  squares <- group_sums(norm^2, cells$person, n)
  slope <- group_sums(norm * view, cells$person, n) / squares
  slope[!is.finite(slope)] <- 1
  noise <- pick(fit$noise$estimate, cells$person, 1)^2 *
    (fit$sd[["taste"]]^2 + fit$sd[["error"]]^2 / cells$n)
  information <- group_sums(norm^2 / noise, cells$person, n)
  prior <- max(stats::var(slope), fit$scale$sd^2)
  list(estimate = slope, se = sqrt(prior / (1 + prior * information)))
}

# The scales that are shown.
rater_scales <- function(fit) {
  fit$scale$overall %||% fit$scale
}
