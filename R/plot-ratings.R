#' Plot a fit to ratings
#'
#' @param object,x A fit from [i3_fit()] or [i3_mixed()].
#' @param type String: which plot. By default, the means of an experiment, or
#'   else any weights, or else the tuning or the impressions. A fit to several
#'   scales has the first three; for the rest, use [one_dimension()].
#'   * `"means"`: [condition_means()] with their intervals, over the ratings.
#'   * `"effects"`: the coefficients of [condition_effects()], beside the plain
#'     estimates.
#'   * `"weights"`: the pull of earlier impressions and ratings, by lag.
#'   * `"impressions"`: each impression against its plain mean.
#'   * `"norms"`: [stimulus_norms()], with intervals.
#'   * `"sequence"`: one participant's ratings, trial by trial.
#'   * `"errors"`: how far plain means and impressions lie from a known truth.
#'   * `"residuals"`: their spread at each fitted value, and their distribution.
#'     An ordinal or monotone fit shows its quantile residuals: see
#'     [`residuals()`][predict.judgr_ratings].
#'   * `"tuning"`: how each candidate setting scored.
#'   * `"convergence"`: the objective at each iteration.
#'   * `"family"`, for a mixed fit: the fitted scale, which turns a latent value
#'     into a rating.
#'   * `"drift"`, for a mixed fit: each participant's baseline over the trials.
#'   * `"scale"`, for a mixed fit: each participant's use of the scale.
#'   * `"raters"`, for a mixed fit: [raters()], with intervals.
#' @param participant For `"sequence"`: a participant's label; by default, the
#'   first. For `"drift"` and `"scale"`: any labels; by default, the 20 that
#'   stand out most.
#' @param truth For `"errors"`: the column of the fit's data that holds the true
#'   values on the scale of the ratings, as a bare name or a string.
#' @param rescale For `"impressions"` and `"errors"`: as in [impressions()].
#' @param by For `"means"`: as in [condition_means()].
#' @param ... Passed from `plot()` to `autoplot()`.
#' @return A ggplot, which you can add to. `plot()` also draws it.
#' @examples
#' fit <- i3_fit(sim_gap[sim_gap$pass <= 3, ])
#' plot(fit)
#' plot(fit, type = "sequence", participant = 2)
#' plot(fit, type = "errors", rescale = c(1, 10))
#' @export
autoplot.judgr_ratings <- function(object, type = NULL, participant = NULL,
                                   truth = "truth", rescale = NULL, ...,
                                   by = NULL) {
  object <- check_ratings_fit(object)
  check_no_dots(...)
  type <- check_choice(type %||% default_ratings_plot(object), c(
    "weights", "impressions", "norms", "sequence", "errors", "tuning",
    "convergence", "drift", "scale", "raters", "effects", "residuals",
    "family", "means"
  ), "type")
  if (type %in% c("drift", "scale", "raters", "family")) {
    check_fit(object, "i3_mixed")
  }
  unused <- c(
    participant = !is.null(participant) &&
      !type %in% c("sequence", "drift", "scale"),
    by = !is.null(by) && type != "means",
    truth = !missing(truth) && type != "errors",
    rescale = !is.null(rescale) && !type %in% c("impressions", "errors")
  )
  if (any(unused)) {
    abort_judgr(
      "argument",
      "The {.val {type}} plot has no use for {.arg {names(which(unused))}}."
    )
  }
  if (type %in% c("norms", "means")) {
    return(if (type == "norms") plot_norms(object) else plot_means(object, by))
  }
  switch(type,
    weights = plot_lag_weights(object),
    impressions = plot_impressions(object, rescale),
    sequence = plot_sequence(object, participant),
    errors = plot_errors(object, rlang::enquo(truth), rescale),
    tuning = plot_tuning(object, rlang::current_env()),
    drift = plot_drift(object, participant),
    scale = plot_scale_use(object, participant),
    raters = plot_raters(object),
    effects = plot_effects(object),
    family = plot_family(object),
    residuals = plot_residuals(object),
    convergence = plot_convergence(object)
  ) + theme_judgr()
}

#' @rdname autoplot.judgr_ratings
#' @export
plot.judgr_ratings <- function(x, ...) {
  draw_plot(autoplot(x, ...))
}

default_ratings_plot <- function(fit) {
  if (!is.null(fit_settings(fit)$conditions)) {
    "means"
  } else if (glance(fit)$h > 0) {
    "weights"
  } else if (any(fit_settings(fit)$h > 0)) {
    "tuning"
  } else {
    "impressions"
  }
}

plot_lag_weights <- function(fit) {
  weights <- tidy_lags(fit)
  weights$of <- in_order(weights$source, c("Rating", "Impression"))
  has_intervals <- "conf.low" %in% names(weights)
  dodge <- ggplot2::position_dodge(0.2)
  ggplot2::ggplot(weights, ggplot2::aes(
    .data$lag, .data$estimate,
    colour = .data$of, shape = .data$of, linetype = .data$of
  )) +
    reference_line() +
    list(
      if (nrow(weights) > 0) dimension_panels(weights),
      if (any(weights$lag > 1)) ggplot2::geom_line(position = dodge),
      if (nrow(weights) > 0 && has_intervals) {
        ggplot2::geom_linerange(
          ggplot2::aes(ymin = .data$conf.low, ymax = .data$conf.high),
          position = dodge, linetype = "solid", show.legend = FALSE
        )
      },
      if (nrow(weights) > 0) {
        list(
          ggplot2::geom_point(size = 2, position = dodge),
          scale_series(c("colour", "shape", "linetype"), "Earlier"),
          ggplot2::scale_x_continuous(breaks = whole_breaks)
        )
      }
    ) +
    ggplot2::labs(
      x = "Trials back", y = "Pull on the present rating",
      caption = if (nrow(weights) == 0) {
        "This fit has no sequential effect (h = 0)."
      } else if (has_intervals) {
        "Bars are 95% intervals."
      }
    )
}

plot_tuning <- function(fit, call) {
  UseMethod("plot_tuning")
}

#' @export
plot_tuning.i3_mixed <- function(fit, call) {
  grid <- tidy_tuning(fit, call)
  fitted <- !is.na(grid$logLik)
  grid$gain <- 2 * (ifelse(fitted, grid$logLik, grid$forecast) - grid$df)
  grid <- grid[!is.na(grid$gain), ]
  grid$gain <- grid$gain - grid$gain[[1]]
  ggplot2::ggplot(grid, ggplot2::aes(.data$h, .data$gain)) +
    reference_line() +
    line_and_points(nrow(grid)) +
    mark_chosen(grid) +
    ggplot2::scale_x_continuous(breaks = whole_breaks) +
    ggplot2::labs(
      x = "Trials of history (h)",
      y = paste0("Gain in AIC", if (grid$h[[1]] == 0) " over no history"),
      caption = paste0(
        "The square marks the choice.",
        if (anyNA(grid$logLik)) " The others are forecasts."
      )
    )
}

#' @export
plot_tuning.i3_fit <- function(fit, call) {
  grid <- tidy_tuning(fit, call)
  grid <- grid[grid$h > 0, ]
  # Losses can be vast, and would leave no shades for the gains.
  grid$shade <- pmax(grid$reduction, 0)
  limit <- max(grid$shade, 1)
  ggplot2::ggplot(grid, ggplot2::aes(factor(.data$h), factor(.data$ridge))) +
    ggplot2::geom_tile(ggplot2::aes(fill = .data$shade), colour = "grey85") +
    ggplot2::geom_tile(
      data = grid[grid$chosen, ], fill = NA, colour = "black", linewidth = 0.8
    ) +
    ggplot2::geom_text(
      ggplot2::aes(label = ifelse(
        abs(.data$reduction) < 9.95, format_fixed(.data$reduction, 1),
        ifelse(.data$reduction < -99, "<-99", format_fixed(.data$reduction, 0))
      )),
      size = 2.2
    ) +
    ggplot2::scale_fill_gradient(
      low = "white", high = judgr_colours[["light"]], limits = c(0, limit),
      guide = "none"
    ) +
    ggplot2::labs(
      x = "Trials of history (h)", y = "Ridge",
      subtitle = "Error on later trials: % less than plain means",
      caption = if (any(grid$chosen)) {
        "The outline marks the choice."
      } else {
        "None clearly beat plain means, which were kept."
      }
    )
}

mark_chosen <- function(grid) {
  ggplot2::geom_point(data = grid[grid$chosen, ], shape = 0, size = 4)
}

plot_convergence <- function(fit) {
  trace <- tidy(fit, "convergence")
  ggplot2::ggplot(trace, ggplot2::aes(.data$iteration, .data$objective)) +
    line_and_points(nrow(trace)) +
    ggplot2::scale_x_continuous(breaks = whole_breaks) +
    ggplot2::labs(
      x = "Iteration",
      y = model_summary(fit)$objective,
      caption = if (glance(fit)$converged) "Converged." else "Did not converge."
    )
}

line_and_points <- function(n) {
  list(
    if (n > 1) ggplot2::geom_line(colour = judgr_colours[["main"]]),
    ggplot2::geom_point(colour = judgr_colours[["main"]], size = 1.2)
  )
}
