#' Simulate witnesses' orderings
#'
#' Draws from the model that [mallows_fit()] fits, to try out an analysis or to
#' see how many witnesses a study needs. To simulate a prior group, call it
#' again around a natural order from [rmallows()].
#'
#' @param items Whole number of items, or a vector of their labels in the true
#'   order. Numbered items get a random true order, so that their labels do not
#'   give it away.
#' @param participants Whole number of people.
#' @param theta Numeric vector, at least 0: everyone's theta, or one for each
#'   person. By default, the theta at which a quarter of all pairs are the wrong
#'   way round.
#' @param lambda Positive number, or `NULL`. If given, each person's theta is
#'   drawn from the Gamma distribution with the mean `theta` and this rate.
#' @return A tibble with a row for each person and item: `participant`, `item`,
#'   `position`, the item's true position `truth`, and the person's `theta`.
#' @examples
#' set.seed(1)
#' recalled <- mallows_simulate(c("wake", "wash", "dress", "eat"), 5, theta = 1)
#' recalled
#' consensus(mallows_fit(recalled))
#' @export
mallows_simulate <- function(items = 10, participants = 28, theta = NULL,
                             lambda = NULL) {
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
  if (!is.null(lambda)) {
    lambda <- check_number(lambda, 0, open = TRUE)
    theta <- stats::rgamma(people, theta * lambda, lambda)
  }
  places <- .Call(C_mallows_random, n, theta)
  truth <- col(places)[order(row(places), places, method = "radix")]
  tibble::tibble(
    participant = rep(seq_len(people), each = n), item = unname(items)[truth],
    position = rep(seq_len(n), people), truth = truth,
    theta = rep(theta, each = n)
  )
}
