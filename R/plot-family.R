#' The fitted scale: the rating at each latent value, over their distribution
#' @param fit An `i3_mixed`.
#' @noRd
plot_family <- function(fit) {
  curve <- scale_curve(fit)
  lines <- stack_series(curve, c(
    "Rating given" = "rating", "Mean over people and occasions" = "expected"
  ))
  ggplot2::ggplot(lines, ggplot2::aes(.data$latent, .data$value)) +
    ggplot2::geom_line(
      ggplot2::aes(colour = .data$series, linetype = .data$series),
      linewidth = 0.7
    ) +
    ggplot2::geom_rug(
      ggplot2::aes(.data$latent),
      data = impression_quantiles(fit), inherit.aes = FALSE, alpha = 0.4
    ) +
    scale_series(c("colour", "linetype")) +
    ggplot2::labs(
      x = "Latent value", y = "Rating",
      caption = paste0(
        "The scale is ", scale_name(fit),
        ". Ticks mark each percentile of the latent impressions."
      )
    )
}
