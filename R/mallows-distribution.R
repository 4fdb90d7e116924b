#' The Mallows distribution over orderings
#'
#' An ordering at Kendall distance `d` from the centre has the probability
#' `exp(-theta * d) / Z(theta)`. At `theta = 0` all orderings are equally
#' likely; as `theta` grows, they gather at the centre. `rmallows()` draws
#' exactly, without a Markov chain.
#'
#' @inherit kendall_distance details
#' @param x Numeric vector of positions, character vector of items in order, or
#'   a matrix with one of those in each row. No ties.
#' @param centre Numeric vector of positions, or character vector of items in
#'   order: the most probable ordering. No ties.
#' @param theta Numeric vector, at least 0: one value, or one for each ordering.
#' @param log Flag: return log probabilities?
#' @param n Whole number of orderings to draw.
#' @return `dmallows()`: a numeric vector. `rmallows()`: a matrix with a row for
#'   each draw, in the form of `centre`: positions, or items in order.
#' @seealso [mallows_simulate()] for data in the form that [mallows_fit()]
#'   takes.
#' @examples
#' morning <- c("wake", "wash", "dress", "eat")
#' recalled <- rmallows(3, morning, theta = 1)
#' recalled
#' dmallows(recalled, morning, theta = 1)
#' @export
dmallows <- function(x, centre, theta, log = FALSE) {
  check_flag(log)
  centre <- reference_positions(centre, "centre")
  check_untied(rbind(centre), "centre")
  x <- matching_positions(x, centre, "centre")
  check_untied(x, "x")
  theta <- check_thetas(theta, if (nrow(x) > 1) nrow(x) else length(theta))
  density <- -theta * position_distances(x, centre) -
    .Call(C_mallows_log_z, length(centre), theta)
  if (log) density else exp(density)
}

#' @rdname dmallows
#' @export
rmallows <- function(n, centre, theta) {
  n <- check_number(n, 0, whole = TRUE)
  positions <- reference_positions(centre, "centre")
  check_untied(rbind(positions), "centre")
  theta <- check_thetas(theta, n)
  check_cells(as.double(n) * length(centre), "Draw fewer orderings at a time.")
  draws <- .Call(C_mallows_random, length(centre), rep_len(theta, n))
  if (is.numeric(centre)) {
    draws <- draws[, rank(positions), drop = FALSE]
    colnames(draws) <- names(positions)
    return(draws)
  }
  items <- matrix("", n, length(centre))
  items[cbind(c(row(draws)), c(draws))] <- names(positions)[col(draws)]
  items
}

check_thetas <- function(theta, size, call = caller_env()) {
  theta <- check_number(theta, 0, several = TRUE, call = call)
  if (!length(theta) %in% c(1, size)) {
    abort_judgr(
      "argument", "{.arg theta} must have 1 value or {size}, not
      {length(theta)}.",
      call = call
    )
  }
  theta
}

check_untied <- function(x, arg, call = caller_env()) {
  cells <- vctrs::data_frame(row = c(row(x)), position = c(x))
  if (vctrs::vec_duplicate_any(cells)) {
    abort_judgr(
      "ties", "{.arg {arg}} must not give two items the same position.",
      call = call
    )
  }
}

#' Refuse a result that is too large to hold, before any work is done
#' @param cells Number of values that the result would have.
#' @param advice String of plain text: what to do instead.
#' @noRd
check_cells <- function(cells, advice, call = caller_env()) {
  most <- 1e8
  if (cells > most) {
    abort_judgr("limit", c(
      "The result would hold {format_count(cells)} numbers; the limit is
       {format_count(most)}.",
      i = "{advice}"
    ), call = call)
  }
}
