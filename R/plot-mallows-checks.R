plot_abilities <- function(fit, group, words) {
  rows <- abilities(fit, group)
  rows <- rows[order(rows$theta), ]
  rows$row <- factor(seq_len(nrow(rows)))
  rows$label <- short_labels(rows$participant, 16)
  # Past a few hundred, lines merge, and drawing more only takes longer.
  thinned <- nrow(rows) > 500 * n_tasks(fit)
  if (thinned) rows <- rows[spread_draws(nrow(rows), 500 * n_tasks(fit)), ]
  ggplot2::ggplot(rows, ggplot2::aes(.data$theta, .data$row)) +
    ggplot2::geom_linerange(
      ggplot2::aes(xmin = .data$lower, xmax = .data$upper),
      colour = judgr_colours[["light"]], linewidth = point_size(rows) / 3
    ) +
    ggplot2::geom_point(
      colour = judgr_colours[["main"]], size = point_size(rows)
    ) +
    ggplot2::scale_x_continuous(words$theta_axis, limits = c(0, NA)) +
    row_axis(rows) +
    ggplot2::theme(axis.ticks.y = ggplot2::element_blank()) +
    ggplot2::labs(caption = paste0(
      "Each participant's mean and 95% interval.",
      if (fit_settings(fit)$ability == "shared") {
        paste0("\nAll share one ", words$theta, ".")
      },
      if (thinned) "\nAn even sample of the participants is shown."
    ))
}

parameter_titles <- function(words) {
  c(
    theta = paste0("Shared ", words$theta_title, "\n(theta)"),
    theta0 = paste0("Mean ", words$theta_title, "\n(theta0)"),
    lambda = "Cohesion\n(lambda)",
    theta_star = paste0(words$prior_title, "\n(theta_star)"),
    prior_theta = "Prior group's\ntheta",
    prior_theta0 = "Prior group's\ntheta0",
    prior_lambda = "Prior group's\nlambda"
  )
}

plot_parameters <- function(fit, words, call = caller_env()) {
  curves <- prior_and_posterior(fit)
  if (nrow(curves) == 0) {
    abort_judgr(
      "argument", "Every parameter of this fit was fixed, so none has a prior.",
      call = call
    )
  }
  curves$panel <- in_order(unname(parameter_titles(words)[curves$term]))
  ggplot2::ggplot(curves, ggplot2::aes(
    .data$value, ggplot2::after_stat(.data$scaled),
    colour = .data$series, linetype = .data$series
  )) +
    ggplot2::stat_density(geom = "line", position = "identity", adjust = 1.5) +
    ggplot2::scale_x_log10("Value", labels = format_signif, n.breaks = 4) +
    ggplot2::scale_y_continuous("Density, scaled to its peak", breaks = NULL) +
    scale_series(c("colour", "linetype")) +
    if (n_tasks(fit) == 1) {
      ggplot2::facet_wrap("panel", scales = "free_x")
    } else {
      list(
        ggplot2::facet_grid(
          task ~ panel,
          scales = "free_x", labeller = ggplot2::labeller(task = short_labels)
        ),
        ggplot2::theme(strip.text.y = ggplot2::element_text(angle = 0))
      )
    }
}

plot_traces <- function(fit) {
  traces <- worst_traces(fit)
  kept <- unique(traces$draw)
  several <- n_tasks(fit) > 1
  if (several) {
    labels <- unique(traces$task)
    tasks <- make.unique(short_labels(labels, 20))
    traces$panel <- paste0(
      tasks[match(traces$task, labels)], "\n", traces$panel
    )
  }
  traces$panel <- in_order(traces$panel)
  ggplot2::ggplot(traces, ggplot2::aes(
    .data$draw, .data$value,
    group = .data$chain, colour = factor((.data$chain - 1) %% 6)
  )) +
    list(
      if (length(kept) > 1) ggplot2::geom_line(linewidth = 0.25, alpha = 0.8),
      if (length(kept) == 1) ggplot2::geom_point()
    ) +
    scale_series("colour") +
    ggplot2::scale_x_continuous(n.breaks = 3) +
    ggplot2::guides(colour = "none") +
    ggplot2::facet_wrap("panel", ncol = if (!several) 1, scales = "free_y") +
    ggplot2::labs(
      x = "Draw", y = "Value",
      caption = "One line per chain. They should overlap, with no drift."
    )
}

plot_check <- function(fit, group) {
  bins <- tidy(fit, "check", group = group)
  bins$middle <- (bins$from + bins$to) / 2
  half <- 0.45 * (bins$to - bins$from + 1)
  bins[c("left", "right")] <- list(bins$middle - half, bins$middle + half)
  ggplot2::ggplot(bins) +
    ggplot2::geom_rect(
      ggplot2::aes(
        xmin = .data$left, xmax = .data$right, ymin = 0, ymax = .data$observed
      ),
      fill = judgr_colours[["light"]]
    ) +
    ggplot2::geom_pointrange(
      ggplot2::aes(
        .data$middle, .data$expected,
        ymin = .data$conf.low, ymax = .data$conf.high
      ),
      size = 0.15, linewidth = 0.4
    ) +
    ggplot2::scale_x_continuous("Swaps from the order", breaks = whole_breaks) +
    ggplot2::scale_y_continuous(
      "Share of participants",
      labels = function(x) paste0(100 * x, "%")
    ) +
    task_panels(bins, "free") +
    ggplot2::labs(caption = "Bars: observed. Points: predicted, 95% ranges.")
}

plot_pair_check <- function(fit, group) {
  pairs <- tidy(fit, "pairs", group = group)
  pairs$series <- in_order(
    ifelse(
      pairs$observed < pairs$conf.low | pairs$observed > pairs$conf.high,
      "Outside", "Inside"
    ),
    c("Inside", "Outside")
  )
  ggplot2::ggplot(pairs, ggplot2::aes(.data$expected, .data$observed)) +
    ggplot2::geom_abline(colour = judgr_colours[["reference"]]) +
    ggplot2::geom_point(
      ggplot2::aes(colour = .data$series, shape = .data$series),
      size = point_size(pairs)
    ) +
    scale_series(name = "Predicted 95% range") +
    task_panels(pairs, "fixed") +
    ggplot2::labs(
      x = "Predicted majority", y = "Observed majority",
      caption = "Each point is a pair of items. 1 is unanimous; 0 is even."
    )
}
