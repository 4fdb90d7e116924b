# Cells: the orderings that could be expected to share an order.

#' Each ordering's cell, which is one group in one task
#'
#' A covariate is cut between the points of a short scale, wherever the order
#' changes along it, and then into about five bands. Were such a change to fall
#' inside a band, the people on its smaller side would pass for poor judges.
#'
#' @param mains List of `main_term()`s.
#' @param task Integer vector over orderings.
#' @param pools List from `group_pools()`.
#' @param level Number: a change counts if people who guess would give it less
#'   often than this.
#' @return Integer vector over orderings.
#' @noRd
order_cells <- function(mains, task, pools, level) {
  values <- lapply(mains, `[[`, "values")
  groups <- lapply(mains[lengths(values) == 0], \(term) as.integer(term$group))
  cell <- Reduce(pair_ids, groups, task)
  share <- min(max(stats::median(tabulate(task)[task]) %/% 20, 2), 5) /
    length(task)
  bands <- lapply(Filter(length, values), function(value) {
    strata <- do.call(c, lapply(pools, scored_strata, value, cell))
    cuts <- c(scale_points(value, 3 * max(cell)), order_changes(strata, level))
    stretch <- 1L + findInterval(value, sort(cuts), left.open = TRUE)
    pair_ids(stretch, stats::ave(value, stretch, FUN = function(x) {
      ceiling(max(round(share * length(x)), 1) * (rank(x) - 0.5) / length(x))
    }))
  })
  Reduce(pair_ids, bands, cell)
}

# Of up to ten values, those that occur `least` times, as does the next.
scale_points <- function(value, least) {
  runs <- rle(sort(c(unclass(value))))
  filled <- runs$lengths >= least & length(runs$lengths) <= 10
  runs$values[filled & c(filled[-1], FALSE)]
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
#' The plainest change is taken, in all the strata or in one. Each side is then
#' searched in turn.
#'
#' @param strata List from `scored_strata()`.
#' @inheritParams order_cells
#' @return Double vector, rising.
#' @noRd
order_changes <- function(strata, level) {
  value <- unlist(lapply(strata, `[[`, "value"))
  cuts <- unique(stats::quantile(value, 0:500 / 500, names = FALSE, type = 1))
  evidence <- lapply(strata, change_evidence, cuts)
  chance <- Reduce(pmin, lapply(evidence, log_chance)) + log(length(strata))
  chance <- pmin(chance, log_chance(Reduce(`+`, evidence)))
  if (min(chance) > log(level)) {
    return(double())
  }
  cut <- cuts[[which.min(chance)]]
  side <- function(lies) {
    rows <- lapply(strata, \(x) vctrs::vec_slice(x, lies(x$value, cut)))
    order_changes(rows, level)
  }
  c(side(`<=`), cut, side(`>`))
}

# The log p of `change_evidence()`: of straying, or of running backward.
log_chance <- function(evidence) {
  beyond <- function(x, df) {
    stats::pchisq(x, pmax(df, 1), lower.tail = FALSE, log.p = TRUE)
  }
  pmin(
    beyond(evidence[, 1], evidence[, 2]), beyond(evidence[, 3], evidence[, 4])
  )
}

#' How far do the two sides of each cut stray from the common order?
#'
#' Ability only stretches a side's summed scores, so what counts is their
#' distance from the ray of everyone's, beside that of people who guess.
#'
#' @param stratum Data frame from `scored_strata()`.
#' @param cuts Double vector, rising.
#' @return Matrix with a row for each cut: a chi-square and its df, and the same
#'   for the part of it that runs against the order.
#' @noRd
change_evidence <- function(stratum, cuts) {
  sorted <- stratum$scores[order(stratum$value), , drop = FALSE]
  running <- apply(rbind(0, cbind(rowSums(sorted^2), sorted)), 2, cumsum)
  running <- matrix(running, nrow(sorted) + 1)
  n <- findInterval(cuts, sort(stratum$value))
  below <- running[1 + n, , drop = FALSE]
  all <- running[nrow(running), ]
  above <- t(all - t(below))
  ray <- all[-1] / (sqrt(sum(all[-1]^2)) + 1e-12)
  strays <- function(side) {
    sums <- side[, -1, drop = FALSE]
    along <- sums %*% ray
    cbind(rowSums(sums^2) - pmax(along, 0)^2, pmin(along, 0)^2) /
      (side[, 1] + 1e-6)
  }
  df <- ncol(sorted) - 1
  found <- df * (strays(below) + strays(above))
  # It takes three people to have an order of their own.
  (pmin(n, nrow(sorted) - n) > 2) * cbind(found[, 1], df, found[, 2], 1)
}
