#' Observed distances from the order, beside those that the model predicts
#'
#' New people get new thetas from the Gamma distribution. Reusing each person's
#' own, which was fitted to their distance, would pass almost any data.
#'
#' @param task List from `fit_task()`.
#' @param group String: `"witnesses"` or `"prior"`.
#' @param level Number: the coverage of the band.
#' @return A tibble as from `tidy(fit, "check")`.
#' @noRd
check_table <- function(task, group, level) {
  part <- task_group(task, group)
  answers <- sample_people(part$answers, 2000)
  people <- length(answers$count)
  # Each draw costs a pass over every pair that was placed.
  most <- min(max(2e8 / sum(diff(answers$start)^2), 40), 400)
  kept <- spread_draws(nrow(part$position), most)
  observed <- answer_distances(answers, part$position[kept, , drop = FALSE])
  theta <- rep(part$hyper[kept, 1], each = people)
  if (!task$model$shared) {
    shape <- rep(part$hyper[kept, 2], each = people)
    theta <- stats::rgamma(length(theta), shape, shape / theta)
  }
  predicted <- .Call(
    C_mallows_replicate, answers, rep(seq_len(people), length(kept)), theta
  )
  span <- max(observed, predicted) + 1
  width <- ceiling(span / min(8 + sqrt(people), 30))
  bins <- ceiling(span / width)
  shares <- function(distance) {
    cell <- distance %/% width + 1 + bins * (col(observed) - 1)
    matrix(tabulate(cell, bins * length(kept)), bins) / people
  }
  expected <- shares(predicted)
  band <- apply(expected, 1, stats::quantile, (1 + c(-level, level)) / 2)
  from <- as.integer(width * (seq_len(bins) - 1))
  tibble::tibble(
    from = from, to = from + as.integer(width) - 1L,
    observed = rowMeans(shares(observed)), expected = rowMeans(expected),
    lower = band[1, ], upper = band[2, ]
  )
}

#' One answer for each person who ordered anything, or for a sample of them
#' @param answers List from `new_answers()`.
#' @param most Whole number of people.
#' @noRd
sample_people <- function(answers, most) {
  ends <- cumsum(answers$count * (answers$pairs > 0))
  total <- ends[[length(ends)]]
  chosen <- sort(sample.int(total, min(total, most)))
  people <- findInterval(chosen, ends, left.open = TRUE) + 1L
  slice_answers(answers, people, rep(1, length(people)))
}
