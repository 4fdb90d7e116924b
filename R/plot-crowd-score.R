#' Plot scores against the truth
#'
#' If the tasks differ in their number of pairs, distances are drawn as the
#' percentage of pairs that are the wrong way round.
#'
#' @param object,x The result of [crowd_score()].
#' @param type String: which plot. The figures are those of Hemmer, Steyvers and
#'   Miller (2010).
#'   * `"people"`: each witness beside the model, averaged over tasks (Figure
#'     5), and coloured by whether they did better. If people ordered different
#'     pairs or tasks, each is set against the model on their own.
#'   * `"distances"`: how far the witnesses and any prior group are from the
#'     truth, beside what guessing gives, for each kind of task (Figure 2).
#'   * `"calibration"`: each witness's inferred theta against their distance
#'     from the truth, for each task (Figure 4). The closest are at the top, so
#'     a positive `correlation` rises.
#'
#'   More than 12 tasks or kinds share one panel.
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

# Panels for the rows of a score, or NULL if they would be too many to read.
score_panels <- function(labels, rows) {
  if (length(unique(labels)) <= 12) panel_labels(labels, rows)
}

plot_crowd_people <- function(score, axis) {
  people <- ranked_witnesses(score, axis)
  named <- nrow(people) <= 30 && all(people$count == 1)
  labels <- short_labels(people$participant, 12)
  ggplot2::ggplot(people, ggplot2::aes(.data$rank, .data$own)) +
    witness_bars(people) +
    ggplot2::geom_segment(ggplot2::aes(
      x = .data$rank - .data$count / 2, xend = .data$rank + .data$count / 2,
      y = .data$model, yend = .data$model, linetype = "Model"
    )) +
    ggplot2::geom_hline(
      ggplot2::aes(yintercept = .data$chance, linetype = "Guessing"),
      tibble::tibble(chance = axis$chance)
    ) +
    ggplot2::scale_linetype_manual(
      NULL,
      values = c(Model = "solid", Guessing = "22"),
      breaks = c("Model", "Guessing")
    ) +
    ggplot2::scale_x_continuous(
      breaks = if (named) people$rank else whole_breaks,
      labels = if (named) labels else format_count, expand = c(0.01, 0)
    ) +
    ggplot2::labs(
      x = "Witnesses, best to worst", y = axis$title,
      caption = people_caption(score, people, axis)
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

# The witnesses from best to worst, each with the `verdict` that print counts.
ranked_witnesses <- function(score, axis) {
  people <- average_witnesses(score, axis$unit)
  lead <- model_lead(people$own, people$model)
  people$verdict <- factor(sign(lead), -1:1, paste(
    verdict_counts(overall_score(score)), c("better", "as well", "worse")
  ))
  people <- people[order(people$own, lead), ]
  people$rank <- cumsum(people$count) - (people$count - 1) / 2
  people
}

# The outline shows the colour of someone who made no error.
witness_bars <- function(people) {
  list(
    ggplot2::geom_col(
      ggplot2::aes(fill = .data$verdict, colour = .data$verdict),
      width = people$count - if (nrow(people) > 60) 0 else 0.3,
      position = "identity", linewidth = if (nrow(people) > 60) 0.1 else 0.5,
      show.legend = c(fill = TRUE, colour = TRUE, linetype = FALSE)
    ),
    ggplot2::scale_discrete_manual(
      c("fill", "colour"),
      name = NULL, drop = FALSE, guide = ggplot2::guide_legend(order = 1),
      values = unname(judgr_colours[c("contrast", "reference", "light")])
    )
  )
}

people_caption <- function(score, people, axis) {
  mean <- mean_distances(score, axis$unit)
  overall <- mean(score$distance / axis$unit)
  paste(collapse = "\n", c(
    paste0(
      if (nrow(score) > 1) "Averaged over tasks" else "On the whole order",
      ", the model scores ", mean$distance, " and the average witness ",
      mean$average, "."
    ),
    if (any(model_lead(people$model, overall) != 0)) {
      "At each bar, the model is scored on the pairs that the witness ordered."
    },
    if (nrow(score) > 1) "Each witness is averaged over their tasks."
  ))
}

plot_crowd_distances <- function(score, axis) {
  people <- scored_people(score)
  most <- 2 * axis$chance
  # Whole distances need bins of a whole width, or the bars would beat.
  width <- if (axis$swaps) ceiling(most / 25) else 4
  bin_of <- function(x) floor((x + 0.5) / width) * width + (width - 1) / 2
  groups <- c(witnesses = "Witnesses", prior = "Prior group")
  bins <- vctrs::vec_group_loc(tibble::tibble(
    panel = score_panels(score[["kind"]], people$row),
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
      if (!is.null(bars[["panel"]])) crowd_panels(ncol = 1)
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
  people$panel <- score_panels(score[["task"]], people$row)
  pooled <- nrow(score) > 1 && is.null(people[["panel"]])
  notes <- correlation_notes(score, pooled)
  ggplot2::ggplot(people, ggplot2::aes(.data$theta, .data$value)) +
    ggplot2::geom_point(
      colour = judgr_colours[["main"]], alpha = if (pooled) 0.25 else 0.6
    ) +
    ggplot2::geom_text(
      ggplot2::aes(Inf, Inf, label = .data$text), notes,
      hjust = 1.1, vjust = -0.8, size = 2.8
    ) +
    list(if (!is.null(people[["panel"]])) {
      crowd_panels(scales = if (axis$swaps) "fixed" else "free_x")
    }) +
    ggplot2::scale_x_continuous(
      breaks = function(limits) pretty(limits, 3), labels = format_signif
    ) +
    # Accuracy rises up the page, so that the slope has the sign of rho.
    ggplot2::scale_y_reverse(expand = ggplot2::expansion(c(0.18, 0.05))) +
    ggplot2::expand_limits(x = 0, y = 0) +
    ggplot2::labs(
      x = "Inferred ability (theta)", y = axis$title,
      caption = paste(collapse = "\n", c(
        "The most accurate are at the top.",
        if (pooled) "Each point is one witness in one task.",
        if (nrow(notes) > 0) {
          "rho is the rank correlation of ability with accuracy."
        }
      ))
    ) +
    theme_judgr()
}

# The `text` for each `panel` whose correlation is known.
correlation_notes <- function(score, pooled) {
  rho <- if (pooled) mean_known(score$correlation) else score$correlation
  known <- which(!is.na(rho))
  tibble::tibble(
    panel = score_panels(score[["task"]], known),
    text = sprintf(
      "%srho = %s", if (pooled) "mean " else "", format_fixed(rho[known])
    )
  )
}
