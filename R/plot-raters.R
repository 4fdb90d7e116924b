# More panels than this are too small to read in a figure of one page.
most_panels <- 20L

#' Each person's baseline over the trials
#' @param fit An `i3_mixed`.
#' @param participant Vector of labels, or `NULL` for those who moved most.
#' @param call Environment of the function that the user called.
#' @noRd
plot_drift <- function(fit, participant, call = caller_env()) {
  paths <- baseline_paths(fit)
  paths$who <- label_text(paths$participant)
  moved <- tapply(paths$baseline, in_order(paths$who), stats::sd)
  shown <- choose_panels(participant, moved, call)
  paths <- paths[paths$who %in% shown, ]
  paths$who <- in_order(paths$who, shown)
  ggplot2::ggplot(paths, ggplot2::aes(.data$order)) +
    ggplot2::geom_point(
      ggplot2::aes(y = .data$rating),
      data = paths[!is.na(paths$rating), ], size = 0.4, shape = 16,
      colour = judgr_colours[["reference"]], alpha = 0.6
    ) +
    ggplot2::geom_line(
      ggplot2::aes(y = .data$baseline),
      colour = judgr_colours[["main"]], linewidth = 0.7
    ) +
    person_panels() +
    ggplot2::scale_x_continuous(n.breaks = 4) +
    ggplot2::labs(
      x = "Trial", y = paste(
        if (has_latent_scale(fit)) "Latent rating" else "Rating",
        "less stimulus and carry-over"
      ),
      caption = paste0(
        if (any(c("drift", "runs") %in% kept_terms(fit))) {
          "The line is the participant's baseline."
        } else {
          "The fit does not allow for drift, so each baseline is flat."
        },
        panel_note(participant, moved, "whose baseline moved most")
      )
    )
}

#' Each person's plain means against the group's norms
#' @inheritParams plot_drift
#' @noRd
plot_scale_use <- function(fit, participant, call = caller_env()) {
  people <- raters(fit)
  people$who <- label_text(people$participant)
  norms <- stimulus_norms(fit)
  values <- impressions(fit)
  values$norm <- norms$norm[match_labels(values$stimulus, norms$stimulus)]
  values$who <- label_text(values$participant)
  unusual <- rlang::set_names(abs(people$scale - 1), people$who)
  shown <- choose_panels(participant, unusual, call)
  panels <- function(table) {
    table <- tibble::as_tibble(table)[table$who %in% shown, ]
    table$who <- in_order(table$who, shown)
    table
  }
  curves <- rater_curves(fit, match(shown, people$who))
  curves$who <- people$who[curves$person]
  ggplot2::ggplot(panels(values), ggplot2::aes(.data$norm, .data$baseline)) +
    ggplot2::geom_abline(
      colour = judgr_colours[["reference"]], linetype = "22"
    ) +
    ggplot2::geom_point(size = 0.5, shape = 16, alpha = 0.6) +
    ggplot2::geom_line(
      ggplot2::aes(y = .data$rating),
      data = panels(curves), colour = judgr_colours[["main"]], linewidth = 0.7
    ) +
    person_panels() +
    ggplot2::scale_x_continuous(n.breaks = 4) +
    ggplot2::labs(
      x = "The group's norm", y = "The participant's mean rating",
      caption = paste0(
        "Solid: the participant's level and scale. Dashed: the average rater.",
        panel_note(participant, unusual, "whose scale is furthest from 1")
      )
    )
}

#' Everyone's level, scale and noise, each in rising order
#' @inheritParams plot_drift
#' @noRd
plot_raters <- function(fit) {
  people <- raters(fit)
  titles <- c(level = "Level", scale = "Scale", noise = "Noise")
  shown <- c("level", intersect(names(titles), kept_terms(fit)))
  rows <- vctrs::vec_rbind(!!!lapply(shown, function(name) {
    value <- people[[name]]
    tibble::tibble(
      panel = titles[[name]], value = value,
      place = rank(value, ties.method = "first"),
      !!!interval(value, people[[paste0(name, "_se")]], 0.95)
    )
  }))
  level <- rows$panel == titles[["level"]]
  rows[level, c("lower", "upper")] <- rater_levels(fit)[c("lower", "upper")]
  rows$panel <- in_order(rows$panel)
  ggplot2::ggplot(rows, ggplot2::aes(.data$value, .data$place)) +
    ggplot2::geom_linerange(
      ggplot2::aes(xmin = .data$lower, xmax = .data$upper),
      data = rows[!is.na(rows$lower), ], colour = judgr_colours[["light"]]
    ) +
    ggplot2::geom_point(size = 0.9, colour = judgr_colours[["main"]]) +
    ggplot2::facet_wrap("panel", scales = "free_x") +
    ggplot2::scale_y_continuous(breaks = whole_breaks) +
    ggplot2::labs(
      x = NULL, y = "Participants, from lowest to highest",
      caption = paste0("Bars are 95% intervals. ", paragraph(c(
        level = "Level is how high someone rates.",
        scale = "\nScale is how far they spread the stimuli, with a mean of 1.",
        noise = "\nNoise is how erratic they are, beside a typical rater."
      )[shown]))
    )
}

#' The participants who get a panel
#' @param interest Double vector, named by participant: the highest are shown.
#' @inheritParams plot_drift
#' @return Character vector of labels.
#' @noRd
choose_panels <- function(participant, interest, call) {
  if (is.null(participant)) {
    top <- utils::head(order(interest, decreasing = TRUE), most_panels)
    return(names(interest)[sort(top)])
  }
  chosen <- unique(label_text(participant))
  if (length(chosen) == 0 || !all(chosen %in% names(interest))) {
    abort_argument(participant, "participants' labels", "participant", call)
  }
  chosen
}

panel_note <- function(participant, interest, which) {
  if (is.null(participant) && length(interest) > most_panels) {
    sprintf(
      "\nShown: the %d of %s participants %s.",
      most_panels, format_count(length(interest)), which
    )
  }
}

person_panels <- function() {
  ggplot2::facet_wrap(
    "who",
    labeller = ggplot2::as_labeller(function(x) short_labels(x, 14))
  )
}
