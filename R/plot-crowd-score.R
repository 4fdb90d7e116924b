#' Plot scores against the truth
#'
#' If the tasks differ in their number of pairs, distances are drawn as the
#' percentage of pairs that are the wrong way round.
#'
#' @param object,x The result of [crowd_score()].
#' @param type String: which plot. The figures are those of Hemmer, Steyvers and
#'   Miller (2010).
#'   * `"people"`: each witness beside the model, averaged over tasks (Figure
#'     5).
#'   * `"distances"`: how far the witnesses and any prior group are from the
#'     truth, beside what guessing gives, for each kind of task (Figure 2).
#'   * `"calibration"`: each witness's inferred theta against their distance
#'     from the truth, for each task (Figure 4).
#' @param ... Passed from `plot()` to `autoplot()`.
#' @return A ggplot, which you can add to. `plot()` also draws it.
#' @examples
#' set.seed(1)
#' fit <- mallows_fit(sim_events[sim_events$task == "clay", ])
#' score <- crowd_score(fit, sim_events_truth)
#' plot(score)
#' plot(score, type = "distances")
#' plot(score, type = "calibration")
#' @export
autoplot.crowd_score <- function(object,
                                 type = c("people", "distances", "calibration"),
                                 ...) {
  check_no_dots(...)
  check_crowd_result(object, score_columns, "crowd_score")
  type <- check_choice(type, c("people", "distances", "calibration"))
  if (nrow(average_witnesses(object)) == 0) {
    abort_judgr("truth", "No witness ordered any pair that the truth orders.")
  }
  axis <- distance_axis(object$chance)
  switch(type,
    people = plot_crowd_people(object, axis),
    distances = plot_crowd_distances(object, axis),
    calibration = plot_crowd_calibration(object, axis)
  )
}

#' @rdname autoplot.crowd_score
#' @export
plot.crowd_score <- function(x, ...) {
  draw_plot(autoplot(x, ...))
}

# A panel for each value of `panel`, whose label is cut to fit.
crowd_panels <- function(...) {
  ggplot2::facet_wrap(
    ggplot2::vars(.data$panel), ...,
    labeller = ggplot2::as_labeller(function(x) short_labels(x, 22))
  )
}

panel_labels <- function(labels, rows) {
  if (!is.null(labels)) in_order(label_text(labels))[rows]
}

plot_crowd_people <- function(score, axis) {
  people <- average_witnesses(score, axis$unit)
  people <- people[order(people$own), ]
  people$rank <- cumsum(people$count) - (people$count - 1) / 2
  levels <- tibble::tibble(
    line = in_order(c("Model", "Guessing")),
    value = c(mean(score$distance / axis$unit), axis$chance)
  )
  named <- nrow(people) <= 30 && all(people$count == 1)
  labels <- short_labels(people$participant, 12)
  uneven <- any(abs(people$model - levels$value[[1]]) > 1e-8)
  ggplot2::ggplot(people, ggplot2::aes(.data$rank, .data$own)) +
    ggplot2::geom_col(
      width = if (nrow(people) > 60) people$count else people$count - 0.2,
      fill = judgr_colours[["light"]], position = "identity"
    ) +
    ggplot2::geom_hline(
      ggplot2::aes(yintercept = .data$value, linetype = .data$line), levels
    ) +
    list(if (uneven) {
      size <- if (named) 1 else 0.4
      ggplot2::geom_point(ggplot2::aes(y = .data$model), size = size)
    }) +
    scale_series("linetype") +
    ggplot2::scale_x_continuous(
      breaks = if (named) people$rank else whole_breaks,
      labels = if (named) labels else format_count, expand = c(0.01, 0)
    ) +
    ggplot2::expand_limits(y = 0) +
    ggplot2::labs(
      x = "Witnesses, best to worst", y = axis$title,
      caption = paste(collapse = "\n", c(
        if (nrow(score) > 1) "Each witness is averaged over their tasks.",
        if (uneven) "Dots are the model on the pairs that each ordered."
      ))
    ) +
    theme_judgr() +
    ggplot2::theme(
      panel.grid.major.x = ggplot2::element_blank(),
      axis.text.x = if (named) {
        ggplot2::element_text(size = 6, angle = 90, hjust = 1, vjust = 0.5)
      } else {
        ggplot2::element_text()
      }
    )
}

plot_crowd_distances <- function(score, axis) {
  people <- scored_people(score)
  most <- 2 * axis$chance
  # Whole distances need bins of a whole width, or the bars would beat.
  width <- if (axis$swaps) ceiling(most / 25) else 4
  bin_of <- function(x) floor((x + 0.5) / width) * width + (width - 1) / 2
  groups <- c(witnesses = "Witnesses", prior = "Prior group")
  bins <- vctrs::vec_group_loc(tibble::tibble(
    panel = panel_labels(score[["kind"]], people$row),
    group = in_order(unname(groups[people$group]), groups),
    distance = bin_of(people$scaled / axis$unit[people$row])
  ))
  bars <- bins$key
  count <- vapply(bins$loc, function(rows) sum(people$count[rows]), numeric(1))
  series <- vctrs::vec_group_id(bars[names(bars) != "distance"])
  bars$percent <- 100 * count / stats::ave(count, series, FUN = sum)
  # Side by side, even in a bin that only one group has.
  sides <- length(unique(bars$group))
  bars$distance <- bars$distance +
    (as.integer(bars$group) - 1.5) * (sides - 1) * 0.45 * width
  guess <- guessing_curve(people, axis, bin_of)
  ggplot2::ggplot(bars, ggplot2::aes(.data$distance, .data$percent)) +
    ggplot2::geom_col(
      ggplot2::aes(fill = .data$group),
      width = 0.9 * width / sides, position = "identity",
      show.legend = sides > 1
    ) +
    list(
      if (is.null(guess)) {
        ggplot2::geom_vline(xintercept = axis$chance, linetype = "22")
      } else {
        ggplot2::geom_line(data = guess, linetype = "22")
      },
      if (!is.null(score[["kind"]])) crowd_panels(ncol = 1)
    ) +
    scale_series("fill") +
    ggplot2::expand_limits(x = c(0, most)) +
    ggplot2::labs(
      x = axis$title, y = "Orderings (%)",
      caption = paste0(
        "The dashed line is ", if (is.null(guess)) "the mean of ", "guessing."
      )
    ) +
    theme_judgr()
}

# The exact chance distribution, or NULL if it differs between people.
guessing_curve <- function(people, axis, bin_of) {
  n <- unique(people$items)
  if (length(n) > 1 || any(people$pairs != choose(n, 2))) {
    return(NULL)
  }
  null <- kendall_null(n)
  bin <- bin_of(null$distance)
  tibble::tibble(
    distance = unique(bin),
    percent = 100 * as.vector(rowsum(null$probability, bin))
  )
}

plot_crowd_calibration <- function(score, axis) {
  people <- scored_people(score)
  people <- people[people$group == "witnesses", ]
  people$value <- people$scaled / axis$unit[people$row]
  people$panel <- panel_labels(score[["task"]], people$row)
  known <- which(!is.na(score$correlation))
  notes <- tibble::tibble(
    panel = panel_labels(score[["task"]], known),
    text = sprintf("rho = %s", format_fixed(score$correlation[known]))
  )
  ggplot2::ggplot(people, ggplot2::aes(.data$theta, .data$value)) +
    ggplot2::geom_point(colour = judgr_colours[["main"]], alpha = 0.6) +
    ggplot2::geom_text(
      ggplot2::aes(Inf, Inf, label = .data$text), notes,
      hjust = 1.1, vjust = 1.6, size = 2.8
    ) +
    list(if (!is.null(score[["task"]])) {
      crowd_panels(scales = if (axis$swaps) "fixed" else "free_x")
    }) +
    ggplot2::scale_x_continuous(
      breaks = function(limits) pretty(limits, 3), labels = format_signif
    ) +
    ggplot2::scale_y_continuous(expand = ggplot2::expansion(c(0.05, 0.18))) +
    ggplot2::expand_limits(x = 0, y = 0) +
    ggplot2::labs(
      x = "Inferred ability (theta)", y = axis$title,
      caption = if (length(known) > 0) {
        "rho is the rank correlation of ability with accuracy."
      }
    ) +
    theme_judgr()
}
