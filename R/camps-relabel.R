#' Give each camp the same number in every draw, from the largest down
#'
#' Draws are matched first to the best of them, and then to their means.
#'
#' @param draws List from `bind_chains()`.
#' @param k Whole number of camps.
#' @return List: `position`, a list over camps of matrices; `hyper`; and
#'   `share`.
#' @noRd
relabel_camps <- function(draws, k) {
  reference <- lapply(camp_positions(draws$position, k), function(x) {
    x[which.max(draws$log_lik), ]
  })
  for (round in 1:4) {
    found <- match_camps(draws, reference)
    reference <- lapply(found$position, colMeans)
  }
  by_size <- order(-colMeans(found$share))
  list(
    position = found$position[by_size], hyper = draws$hyper,
    share = found$share[, by_size, drop = FALSE]
  )
}

#' Number each draw's camps as those of a reference
#'
#' The nearest pair is matched first, so the result does not depend on the
#' numbers that a chain happened to use. Two camps then exchange numbers if that
#' brings them nearer on the whole.
#'
#' @param reference List over camps of the items' positions.
#' @inheritParams relabel_camps
#' @return List of the `position` and `share`.
#' @noRd
match_camps <- function(draws, reference) {
  k <- length(reference)
  position <- camp_positions(draws$position, k)
  rows <- seq_len(nrow(draws$share))
  centres <- do.call(cbind, reference)
  # Less the squared distance, but for a constant: draws by `to` within `from`.
  # Of two camps with one order, the larger is matched first.
  near <- left <- do.call(cbind, lapply(seq_len(k), function(from) {
    position[[from]] %*% centres + 1e-6 * draws$share[, from] -
      rep(colSums(centres^2) / 2, each = length(rows))
  }))
  at <- function(to, from) cbind(rows, to + k * (from - 1))
  source <- matrix(0L, length(rows), k)
  for (step in seq_len(k)) {
    best <- max.col(left, "first") - 1L
    to <- best %% k + 1L
    source[cbind(rows, to)] <- from <- best %/% k + 1L
    for (other in seq_len(k)) {
      left[rbind(at(to, other), at(other, from))] <- -Inf
    }
  }
  for (pair in asplit(ordered_pairs(seq_len(k)), 1)) {
    both <- function(to) {
      near[at(to[[1]], source[, pair[[1]]])] +
        near[at(to[[2]], source[, pair[[2]]])]
    }
    swap <- both(rev(pair)) > both(pair) + 1e-9
    source[swap, pair] <- source[swap, rev(pair)]
  }
  stacked <- do.call(rbind, position)
  index <- rows + length(rows) * (source - 1L)
  list(
    position = lapply(seq_len(k), function(to) {
      stacked[index[, to], , drop = FALSE]
    }),
    share = matrix(draws$share[c(index)], ncol = k)
  )
}
