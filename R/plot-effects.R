#' The conditions' coefficients, beside their plain estimates
#' @param fit A fit from `i3_mixed()`, to one scale or several.
#' @noRd
plot_effects <- function(fit) {
  effects <- condition_effects(fit)
  terms <- unique(effects$term)
  effects$place <- length(terms) + 1 - match(effects$term, terms)
  series <- stack_series(effects, c(Model = "estimate", Plain = "baseline"))
  series$place <- series$place - 0.2 * (as.integer(series$series) - 1)
  ggplot2::ggplot(series, ggplot2::aes(.data$value, .data$place)) +
    ggplot2::geom_vline(xintercept = 0, colour = judgr_colours[["reference"]]) +
    ggplot2::geom_linerange(
      ggplot2::aes(
        .data$estimate, xmin = .data$conf.low, xmax = .data$conf.high
      ),
      data = effects, colour = judgr_colours[["main"]]
    ) +
    ggplot2::geom_point(
      ggplot2::aes(colour = .data$series, shape = .data$series), size = 2
    ) +
    scale_series(name = "Estimate") +
    ggplot2::scale_y_continuous(
      breaks = rev(seq_along(terms)), labels = short_labels(terms, 40),
      expand = ggplot2::expansion(add = 0.5)
    ) +
    dimension_panels(effects) +
    ggplot2::labs(
      x = "Coefficient", y = NULL, caption = paste0(
        "Coefficients follow R's contrasts, and need not be main effects.\n",
        "Bars are 95% intervals.",
        if (any(glance(fit)$family != "gaussian")) " The model's are latent."
      )
    )
}

# A panel for each scale, if a table has several.
dimension_panels <- function(table) {
  if ("dimension" %in% names(table)) {
    ggplot2::facet_wrap(
      "dimension",
      labeller = ggplot2::as_labeller(function(x) short_labels(x, 20))
    )
  }
}

#' @export
autoplot.i3_dimensions <- function(object, type = NULL, ..., by = NULL) {
  experiment <- !is.null(fit_settings(object)$conditions)
  type <- type %||% if (experiment) "means" else "weights"
  if (!rlang::is_string(type, c("means", "effects", "weights"))) {
    abort_one_dimension(object, rlang::current_env())
  }
  check_no_dots(...)
  if (type == "means") {
    return(plot_means(object, by))
  }
  draw <- if (type == "effects") plot_effects else plot_lag_weights
  draw(object) + theme_judgr()
}

#' @rdname i3_plan
#' @export
autoplot.i3_power <- function(object, ...) {
  check_no_dots(...)
  ggplot2::ggplot(object, ggplot2::aes(.data$participants, .data$power)) +
    ggplot2::geom_hline(
      yintercept = 0.8, colour = judgr_colours[["reference"]], linetype = "22"
    ) +
    line_and_points(length(unique(object$participants))) +
    ggplot2::facet_wrap("term", labeller = ggplot2::as_labeller(short_labels)) +
    ggplot2::scale_x_continuous(breaks = whole_breaks) +
    ggplot2::scale_y_continuous(limits = c(0, 1)) +
    ggplot2::labs(
      x = "Participants", y = "Power", caption = "The dashed line is at 80%."
    ) +
    theme_judgr()
}

#' @rdname i3_plan
#' @export
plot.i3_power <- function(x, ...) {
  draw_plot(autoplot(x, ...))
}
