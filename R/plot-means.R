#' Cell means with their intervals, over the spread of the ratings
#' @param fit A fit from `i3_mixed()` with conditions, to one scale or several.
#' @param by Character vector of variables, or `NULL`.
#' @noRd
plot_means <- function(fit, by = NULL) {
  fits <- if (has_dimensions(fit)) named_fits(fit) else list(fit)
  parts <- lapply(fits, means_and_ratings, by)
  stacked <- function(part) {
    vctrs::vec_rbind(!!!lapply(parts, `[[`, part), .names_to = "dimension")
  }
  means <- stacked("means")
  roles <- parts[[1]]$roles
  panels <- c(if (length(fits) > 1) "dimension", roles$panels)
  ggplot2::ggplot(means, ggplot2::aes(.data$place, .data$estimate)) +
    ggplot2::geom_tile(
      ggplot2::aes(
        y = .data$rating, width = .data$width, height = .data$height
      ),
      stacked("ratings"), fill = "grey80"
    ) +
    means_layers(means, roles$series) +
    ggplot2::scale_x_continuous(
      roles$x, roles$places, labels = roles$labels,
      guide = ggplot2::guide_axis(angle = if (roles$crowded) 40)
    ) +
    parts[[1]]$scale +
    means_panels(panels) +
    ggplot2::labs(y = "Rating", caption = paste0(
      "Points are estimated means, with 95% intervals.\n",
      "Grey bars show the share of each cell's ratings at each value.",
      parts[[1]]$note
    )) +
    theme_judgr() +
    ggplot2::theme(panel.grid.major.x = ggplot2::element_blank())
}

means_layers <- function(means, series) {
  apart <- ggplot2::aes(colour = .data$series, shape = .data$series)
  list(
    ggplot2::geom_line(
      ggplot2::aes(colour = .data$series, linetype = .data$series),
      # A cell that is alone in its series needs two points to be a line.
      vctrs::vec_rep_each(means, 2), linewidth = 0.4
    ),
    ggplot2::geom_errorbar(
      ggplot2::aes(
        ymin = .data$conf.low, ymax = .data$conf.high, colour = .data$series
      ),
      width = 0.15 / nlevels(means$series), show.legend = FALSE
    ),
    ggplot2::geom_point(apart, size = 2),
    scale_series(c("colour", "shape", "linetype"), series),
    if (is.null(series)) {
      ggplot2::guides(colour = "none", shape = "none", linetype = "none")
    }
  )
}

means_panels <- function(panels) {
  if (length(panels) == 2 && panels[[1]] != "dimension") {
    ggplot2::facet_grid(stats::reformulate(panels[[1]], panels[[2]]))
  } else if (length(panels) > 0) {
    ggplot2::facet_wrap(panels)
  }
}

#' What the figure shows of one scale
#' @inheritParams plot_means
#' @return List: tibbles of the `means` and the `ratings`' bars, the variables'
#'   `roles`, the `scale` of the ratings, and any `note` on what is left out.
#' @noRd
means_and_ratings <- function(fit, by) {
  design <- condition_design(check_experiment(fit, NULL))
  by <- check_by(by, design, NULL)
  means <- mean_table(fit, design, by)
  roles <- variable_roles(design, by)
  placed <- place_cells(design, means$cell, roles)
  cell <- vctrs::vec_match(trial_levels(design, by), means$cell)
  bins <- rating_bins(design$rating)
  bars <- vctrs::vec_count(tibble::tibble(cell, rating = bins$rating), "key")
  share <- bars$count / tabulate(cell)[bars$key$cell]
  bars <- tibble::tibble(
    placed[bars$key$cell, ], rating = bars$key$rating, height = bins$height,
    width = 0.75 / nlevels(placed$series) * share / max(share)
  )
  exact <- vapply(design$variables[by], `[[`, NA, "exact")
  list(
    means = tibble::tibble(placed, means[-1])[!means$n %in% 0, ],
    ratings = bars[!is.na(bars$rating), ], roles = roles,
    scale = ggplot2::scale_y_continuous(breaks = bins$breaks),
    note = paste0(
      if (anyNA(bins$rating)) "\nA few far ratings are not shown.",
      if (!all(exact)) "\nRatings go with the nearest value of a covariate.", ""
    )
  )
}

# The variable with most levels goes along the axis, and the next gets a colour.
variable_roles <- function(design, by) {
  sizes <- vapply(design$variables[by], \(x) length(x$weight), 1L)
  x <- by[[which.max(sizes)]]
  series <- Find(\(name) sizes[[name]] <= 6, setdiff(by, x))
  rest <- setdiff(by, c(x, series))
  labels <- short_labels(value_text(design$variables[[x]]), 20)
  list(
    x = x, labels = labels, series = series, rest = rest,
    places = axis_places(design$variables[[x]]$values),
    panels = sprintf("panel%d", seq_along(rest)),
    crowded = max(nchar(labels)) * length(labels) * c(sizes[rest], 1)[[1]] > 70
  )
}

# Numbers keep their distances, unless two are too close to draw apart.
axis_places <- function(values) {
  even <- seq_along(values)
  if (!is.numeric(values) || is.unsorted(values)) {
    return(even)
  }
  places <- 1 + (values - values[[1]]) / min(diff(values))
  if (max(places) <= 4 * length(values)) places else even
}

# Each cell's `place` along the axis, its `series`, and its panels.
place_cells <- function(design, cells, roles) {
  labelled <- function(name, prefix = NULL) {
    text <- paste0(prefix, short_labels(value_text(design$variables[[name]])))
    in_order(make.unique(text))[cells[[name]]]
  }
  series <- if (is.null(roles$series)) factor("") else labelled(roles$series)
  panels <- lapply(roles$rest, \(x) labelled(x, paste0(short_labels(x), ": ")))
  tibble::tibble(
    place = roles$places[cells[[roles$x]]] +
      0.8 * ((as.integer(series) - 0.5) / nlevels(series) - 0.5),
    series = series, !!!rlang::set_names(panels, roles$panels)
  )
}

# Each `rating` at the middle of its bin, their `height`, and the axis `breaks`.
rating_bins <- function(rating) {
  values <- sort(unique(rating))
  if (length(values) <= 13) {
    step <- min(diff(values), diff(range(values)) / 6)
    return(list(rating = rating, height = step / 2, breaks = values))
  }
  # On an open scale, a few far ratings would flatten all the rest.
  usual <- stats::quantile(rating, c(0.02, 0.98), names = FALSE)
  far <- abs(rating - mean(usual)) > diff(usual) & diff(usual) > 0
  ends <- range(rating[!far])
  step <- diff(ends) / 20
  # Whole numbers must fall evenly into the bins.
  if (all(values == round(values))) step <- ceiling(step)
  middle <- ends[[1]] + step * floor((rating - ends[[1]]) / step + 0.5)
  list(
    rating = replace(middle, far, NA), height = 0.9 * step,
    breaks = ggplot2::waiver()
  )
}
