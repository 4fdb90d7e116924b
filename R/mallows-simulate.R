#' Simulate witnesses' orderings
#'
#' Draws from the model that [mallows_fit()] fits, to try out an analysis.
#' [mallows_plan()] says how many witnesses a study needs. To simulate a prior
#' group, call it again around a natural order from [rmallows()].
#'
#' @param items Whole number of items, or a vector of their labels in the true
#'   order. With a number, the true order is random, so that the labels do not
#'   give it away.
#' @param participants Whole number of people.
#' @param theta Numeric vector, at least 0: everyone's theta, or one for each
#'   person. By default, the theta at which a quarter of all pairs are the wrong
#'   way round.
#' @param lambda Positive number, or `NULL`. If given, each person's theta is
#'   drawn from the Gamma distribution with the mean `theta` and this rate.
#' @param shared_error Number from 0 to 0.99: the share of the variance
#'   of an item's misplacement that is the same for everyone. People then
#'   scatter, by `theta`, around one mistaken order.
#' @return A tibble with a row for each person and item: `participant`, `item`,
#'   `position`, the item's true position `truth`, and the person's `theta`.
#' @examples
#' set.seed(1)
#' recalled <- mallows_simulate(c("wake", "wash", "dress", "eat"), 5, theta = 1)
#' recalled
#' consensus(mallows_fit(recalled))
#' @export
mallows_simulate <- function(items = 10, participants = 28, theta = NULL,
                             lambda = NULL, shared_error = 0) {
  numbered <- is.numeric(items) && length(items) == 1
  if (numbered) {
    n <- check_number(items, 2, whole = TRUE)
  } else if (!is.atomic(items) || length(items) < 2 || anyNA(items) ||
               anyDuplicated(items)) {
    abort_argument(
      items, "a number of items, or two or more different labels", "items",
      rlang::current_env()
    )
  } else {
    n <- length(items)
  }
  people <- check_number(participants, 1, whole = TRUE)
  check_cells(5 * n * people, "Simulate fewer participants or items.")
  if (numbered) items <- sample.int(n)
  theta <- theta %||% theta_for_share(n, 0.25)
  theta <- rep_len(check_thetas(theta, people), people)
  belief <- shared_belief(
    n, mean(theta), check_shared_error(shared_error, below_one = TRUE)
  )
  if (!is.null(lambda)) {
    lambda <- check_number(lambda, 0, open = TRUE)
    theta <- stats::rgamma(people, theta * lambda, lambda)
  }
  places <- .Call(C_mallows_random, n, theta)
  truth <- belief[col(places)[order(row(places), places, method = "radix")]]
  tibble::tibble(
    participant = rep(seq_len(people), each = n), item = unname(items)[truth],
    position = rep(seq_len(n), people), truth = truth,
    theta = rep(theta, each = n)
  )
}

#' The order that a crowd believes, as the true positions of its items
#'
#' In a long order, the variance of an item's misplacement is `2 q / (1 - q)^2`,
#' with `q = exp(-theta)`. That is proportional to `1 / sinh(theta / 2)^2`.
#'
#' @param n Whole number of items.
#' @param theta Number: how closely people follow the belief.
#' @inheritParams mallows_simulate
#' @noRd
shared_belief <- function(n, theta, shared_error) {
  if (shared_error == 0) {
    return(seq_len(n))
  }
  odds <- shared_error / (1 - shared_error)
  order(.Call(
    C_mallows_random, n, 2 * asinh(sinh(min(theta, 100) / 2) / sqrt(odds))
  ))
}
