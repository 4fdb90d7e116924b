#' The variances that a design cannot tell from another
#'
#' @param trials List from `new_trials()`.
#' @param call Environment of the function that the user called.
#' @return Named double vector: the relative variance that each is held at.
#' @noRd
held_variances <- function(trials, call) {
  cells <- trials$cells
  rated <- cells$n > 0
  shared <- anyDuplicated(cells$stimulus[rated]) > 0
  repeated <- any(cells$n > 1)
  if (!shared && !repeated) {
    abort_judgr("no_repeats", c(
      "No stimulus was rated more than once, by one participant or by two.",
      i = "Nothing then separates an impression from error. Collect repeats, or
           {.fn decontaminate} these ratings under a fit to other people's."
    ), call = call)
  }
  if (length(unique(cells$stimulus[rated])) < 2) {
    abort_judgr(
      "one_stimulus", "The mixed model needs ratings of at least two stimuli.",
      call = call
    )
  }
  c(
    stimulus = if (!shared) variance_bounds[[1]],
    taste = if (!repeated) 1,
    level = if (length(unique(cells$person[rated])) == 1) variance_bounds[[1]]
  )
}

#' Rough relative variances from the cell means, to start the search
#' @param units List from `rating_units()`.
#' @inheritParams held_variances
#' @noRd
starting_variances <- function(trials, units) {
  cells <- lapply(trials$cells, `[`, trials$cells$n > 0)
  level <- standardise(trials$level, units)[cells$person]
  centred <- standardise(cells$baseline, units) - level
  stimulus <- group_means(centred, cells$stimulus, length(trials$stimuli))
  stimulus <- stimulus[cells$stimulus]
  left <- mean((centred - stimulus)^2)

  within <- (trials$rating - trials$cells$baseline[trials$cell]) / units$spread
  repeats <- sum(cells$n - 1)
  error <- if (repeats > 0) sum(within^2, na.rm = TRUE) / repeats else left / 2
  variances <- c(
    stimulus = mean(stimulus^2), taste = left - error * mean(1 / cells$n),
    level = mean(level^2)
  )
  pmax(variances / max(error, 1e-3), 0.01)
}

# Time grows as the cube of the first two, and memory as the third, which is the
# sum over participants of their stimuli squared.
mixed_limits <- list(stimuli = 5000, own_stimuli = 1500, elements = 2.5e8)

#' Refuse a study that the mixed model could not finish
#' @param series List from `as_mixed_series()`.
#' @inheritParams held_variances
#' @noRd
check_mixed_size <- function(series, call) {
  own <- tabulate(series$cell_person + 1L)
  sizes <- c(series$n_stimuli, max(own), sum((own + 1)^2))
  over <- which(sizes > unlist(mixed_limits))
  if (length(over) == 0) {
    return(invisible())
  }
  over <- max(over)
  abort_judgr("limit", c(
    "This study is too large for {.fn i3_mixed}.",
    x = paste0(
      "It has {format_count(sizes[[over]])} ",
      c(
        "stimuli", "stimuli for one participant",
        "pairs of stimuli within participants"
      )[[over]],
      ", and the limit is {format_count(mixed_limits[[over]])}."
    ),
    i = "Use {.fn i3_fit}, which has no such limit, or fit part of the study and
         {.fn decontaminate} the rest in batches."
  ), call = call)
}
