#' Plot a fit of choices
#'
#' * `"scores"` shows each item's score with its 95% interval, and each of the
#'   first 16 sets in a panel.
#' * `"raters"` shows each judge's discrimination, and who guessed, if the fit
#'   allows for discrimination.
#'
#' @param object,x A fit from [pairs_fit()] or [best_worst_fit()].
#' @param type String: which plot.
#' @param ... `plot()` passes these to `autoplot()`.
#' @return A ggplot. `plot()` draws it, and returns it invisibly.
#' @examples
#' set.seed(1)
#' fit <- pairs_fit(choices_simulate(items = 15, guessers = 0.15))
#' plot(fit)
#' plot(fit, "raters")
#' @export
autoplot.judgr_choices <- function(object, type = c("scores", "raters"), ...) {
  check_no_dots(...)
  fit <- check_choices_fit(object)
  if (check_choice(type, c("scores", "raters")) == "scores") {
    plot_scores(fit)
  } else {
    plot_judges(fit)
  }
}

#' @rdname autoplot.judgr_choices
#' @export
plot.judgr_choices <- function(x, ...) {
  draw_plot(autoplot(x, ...))
}

plot_scores <- function(fit) {
  scores <- item_scores(fit)
  several <- n_sets(fit) > 1
  shown <- which(!is.na(scores$score) & (scores[["set"]] %||% 1) <= 16)
  scores <- scores[rev(shown), ]
  if (several) scores$set <- factor(scores$set, 1:16, paste("Set", 1:16))
  ranked_intervals(scores, "score", scores$item, "items") +
    ggplot2::geom_point(
      colour = judgr_colours[["main"]], size = ranked_size(scores)
    ) +
    (if (several) ggplot2::facet_wrap("set", scales = "free_y")) +
    ggplot2::labs(x = "Score", caption = paste0(
      "Bars are 95% intervals.", if (several) " Each set has its own scale.",
      if (n_sets(fit) > 16) " Only the first 16 are shown."
    ))
}

plot_judges <- function(fit) {
  if (!"discrimination" %in% fit$terms) {
    abort_judgr("argument", c(
      "This fit does not allow for differences in discrimination.",
      i = 'To see them, fit with {.code allow_for = "discrimination"}.'
    ), call = NULL)
  }
  judges <- raters(fit)
  judges <- judges[order(judges$discrimination), ]
  judges <- judges[judges$n > 0, ]
  judges[c("lower", "upper")] <- interval(
    judges$discrimination, judges$discrimination_se, 0.95
  )
  judges$kind <- in_order(c("Judged", "Guessed"))[1 + judges$guessed]
  ranked_intervals(judges, "discrimination", judges$participant, "judges") +
    ggplot2::geom_point(
      ggplot2::aes(colour = .data$kind, shape = .data$kind),
      size = ranked_size(judges)
    ) +
    scale_series() +
    (if (!any(judges$guessed)) ggplot2::theme(legend.position = "none")) +
    ggplot2::labs(
      x = "Discrimination",
      caption = "Bars are 95% intervals. The average is 1, and chance is 0.
Estimates are drawn toward the average, so a guesser's can lie above 0."
    )
}

ranked_size <- function(table) {
  if (nrow(table) <= 40) 1.5 else 0.7
}

#' Intervals from the bottom up, with their labels if there is room
#' @param table Data frame with `lower` and `upper`.
#' @param column String: its estimates.
#' @param labels Vector over its rows.
#' @param what String: what those are.
#' @noRd
ranked_intervals <- function(table, column, labels, what) {
  table$place <- seq_len(nrow(table))
  named <- nrow(table) <= 60
  ggplot2::ggplot(table, ggplot2::aes(.data[[column]], .data$place)) +
    ggplot2::geom_vline(xintercept = 0, colour = judgr_colours[["reference"]]) +
    ggplot2::geom_linerange(
      ggplot2::aes(xmin = .data$lower, xmax = .data$upper),
      colour = if (named) "grey40" else "grey75", linewidth = 0.3
    ) +
    ggplot2::scale_y_continuous(
      if (!named) paste("The", what, "in order"),
      breaks = if (named) table$place, labels = if (named) short_labels(labels),
      guide = ggplot2::guide_axis(check.overlap = TRUE),
      expand = ggplot2::expansion(0.01, 0.8)
    ) +
    theme_judgr() +
    ggplot2::theme(
      panel.grid.major.y = ggplot2::element_blank(),
      axis.text.y = ggplot2::element_text(size = if (nrow(table) > 20) 6)
    )
}
