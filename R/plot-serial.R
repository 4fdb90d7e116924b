#' Plot serial dependence
#'
#' * `"curve"` sets the error against the distance to the earlier stimulus or
#'   response. The errors are less each person's bias and the other pulls.
#'   Points are means within bins, with 95% intervals over people. The line is
#'   the fitted curve with its 95% band, and each person's own is faint.
#' * `"bias"` shows each person's bias over the stimulus.
#'
#' @param object,x A fit from [serial_dependence()].
#' @param type String: which plot.
#' @param ... `plot()` passes these to `autoplot()`.
#' @return A ggplot. `plot()` draws it, and returns it invisibly.
#' @examples
#' set.seed(1)
#' fit <- serial_dependence(serial_simulate(12, 200, pull = 3), period = 180)
#' plot(fit)
#' plot(fit, "bias")
#' @export
autoplot.serial_dependence <- function(object, type = c("curve", "bias"), ...) {
  check_no_dots(...)
  fit <- check_serial_fit(object)
  switch(check_choice(type, c("curve", "bias")),
    curve = plot_serial_curve(fit), bias = plot_serial_bias(fit)
  ) + theme_judgr()
}

#' @rdname autoplot.serial_dependence
#' @export
plot.serial_dependence <- function(x, ...) {
  draw_plot(autoplot(x, ...))
}

plot_serial_curve <- function(fit) {
  shown <- lapply(serial_curves(fit), function(table) {
    terms <- term_columns(fit)
    names <- sub("^the (.)", "\\U\\1", earlier_words(terms), perl = TRUE)
    table$term <- in_order(names)[table$term]
    if (!is.null(fit$levels)) {
      levels <- make.unique(short_labels(fit$study$levels))
      table$level <- in_order(levels)[table$level]
    }
    table
  })
  band <- ggplot2::aes(ymin = .data$lower, ymax = .data$upper)
  colour <- judgr_colours[["main"]]
  unit <- if (isTRUE(glance(fit)$period %in% c(180, 360))) " (degrees)"
  ggplot2::ggplot(shown$curve, ggplot2::aes(.data$distance, .data$pull)) +
    reference_line() +
    ggplot2::geom_line(
      ggplot2::aes(group = .data$unit), shown$people,
      colour = "grey40", alpha = faint(shown$people$unit), linewidth = 0.3
    ) +
    ggplot2::geom_ribbon(band, fill = colour, alpha = 0.25) +
    ggplot2::geom_line(colour = colour, linewidth = 0.9) +
    ggplot2::geom_linerange(band, shown$bins, linewidth = 0.3, na.rm = TRUE) +
    ggplot2::geom_point(data = shown$bins, size = 1.2) +
    ggplot2::geom_point(
      data = shown$peaks, shape = 23, size = 2.4,
      fill = judgr_colours[["contrast"]]
    ) +
    (if (is.null(fit$levels)) {
      ggplot2::facet_wrap("term", ncol = min(max(fit$settings$lags, 2), 5))
    } else {
      ggplot2::facet_grid(term ~ level)
    }) +
    ggplot2::labs(
      x = paste0("Earlier value less the present stimulus", unit),
      y = paste0("Error, less the bias", unit),
      caption = "Binned means and the fitted curve, with 95% intervals.
Faint lines are participants. The diamond is the pull that is reported."
    )
}

# The opacity of each of some lines.
faint <- function(unit) {
  min(1 / sqrt(vctrs::vec_unique_count(unit)), 0.35)
}

plot_serial_bias <- function(fit) {
  study <- fit$study
  bias <- explain_serial(fit)$bias
  rows <- vctrs::vec_rbind(!!!lapply(unit_rows(study), function(own) {
    # As if it were all one run, since each has a level of its own.
    waves <- bias_basis(replace(study, "cycle_first", list(study$person)), own)
    vctrs::data_frame(
      stimulus = study$stimulus[own], unit = own[[1]],
      bias = drop(waves %*% crossprod(waves, bias[own]))
    )
  }))
  ggplot2::ggplot(rows, ggplot2::aes(.data$stimulus, .data$bias)) +
    reference_line() +
    ggplot2::geom_line(
      ggplot2::aes(group = .data$unit), colour = judgr_colours[["main"]],
      alpha = 2 * faint(rows$unit), linewidth = 0.4
    ) +
    ggplot2::labs(
      x = "Stimulus", y = "Bias", caption = "Each line is one participant."
    )
}
