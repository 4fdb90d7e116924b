# Cells: the orderings that could be expected to share an order.

#' Each ordering's cell, which is one group in one task
#'
#' A covariate is cut wherever the order changes along it, and then into about
#' five bands in all. Were such a change to fall inside a band, the people on
#' its smaller side would pass for poor judges.
#'
#' @param mains List of `main_term()`s.
#' @param task Integer vector over orderings.
#' @param pools List from `group_pools()`.
#' @return Integer vector over orderings.
#' @noRd
order_cells <- function(mains, task, pools) {
  values <- lapply(mains, `[[`, "values")
  groups <- lapply(mains[lengths(values) == 0], \(term) as.integer(term$group))
  cell <- Reduce(pair_ids, groups, task)
  share <- min(max(stats::median(tabulate(task)[task]) %/% 20, 2), 5) /
    length(task)
  bands <- lapply(Filter(length, values), function(value) {
    strata <- do.call(c, lapply(pools, scored_strata, value, cell))
    stretch <- 1L + findInterval(value, order_changes(strata), left.open = TRUE)
    pair_ids(stretch, stats::ave(value, stretch, FUN = function(x) {
      ceiling(max(round(share * length(x)), 1) * (rank(x) - 0.5) / length(x))
    }))
  })
  Reduce(pair_ids, bands, cell)
}

#' A pool's answers, apart for each group
#' @param value,cell Vectors over all orderings: a covariate, and the groups.
#' @return List of data frames: each answer's `value`, and a matrix of `scores`.
#' @noRd
scored_strata <- function(pool, value, cell) {
  rows <- vctrs::data_frame(
    value = value[pool$rows], scores = answer_scores(pool$answers)
  )
  vctrs::vec_split(rows, cell[pool$rows])$val
}

#' The values of a covariate above which the order changes
#'
#' The plainest change is taken, if chance would give it less than once in 1,000
#' tries, and each side is then searched in turn.
#'
#' @param strata List from `scored_strata()`.
#' @return Double vector, rising.
#' @noRd
order_changes <- function(strata) {
  value <- unlist(lapply(strata, `[[`, "value"))
  cuts <- unique(stats::quantile(value, 0:500 / 500, names = FALSE, type = 1))
  total <- Reduce(`+`, lapply(strata, change_evidence, cuts))
  chance <- stats::pchisq(
    total[, 1], pmax(total[, 2], 1), lower.tail = FALSE, log.p = TRUE
  )
  if (min(chance) > log(0.001)) {
    return(double())
  }
  cut <- cuts[[which.min(chance)]]
  side <- function(lies) {
    order_changes(lapply(strata, \(x) vctrs::vec_slice(x, lies(x$value, cut))))
  }
  c(side(`<=`), cut, side(`>`))
}

#' How far do the two sides of each cut stray from the common order?
#'
#' Ability only stretches a side's summed scores, so what counts is their
#' distance from the ray of everyone's, beside that of people who guess.
#'
#' @param stratum Data frame from `scored_strata()`.
#' @param cuts Double vector, rising.
#' @return Matrix with a row for each cut: a chi-square, and its df.
#' @noRd
change_evidence <- function(stratum, cuts) {
  sorted <- stratum$scores[order(stratum$value), , drop = FALSE]
  running <- apply(rbind(0, cbind(rowSums(sorted^2), sorted)), 2, cumsum)
  running <- matrix(running, nrow(sorted) + 1)
  below <- running[1 + findInterval(cuts, sort(stratum$value)), , drop = FALSE]
  all <- running[nrow(running), ]
  above <- t(all - t(below))
  ray <- all[-1] / (sqrt(sum(all[-1]^2)) + 1e-12)
  strays <- function(side) {
    sums <- side[, -1, drop = FALSE]
    (rowSums(sums^2) - pmax(sums %*% ray, 0)^2) / (side[, 1] + 1e-6)
  }
  divides <- below[, 1] > 0 & above[, 1] > 0
  (ncol(sorted) - 1) * divides * cbind(strays(below) + strays(above), 1)
}
