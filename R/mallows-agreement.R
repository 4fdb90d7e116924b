#' The share of the pairs that a group ordered which go against an order
#' @param answers List from `new_answers()`.
#' @param position Integer vector: each item's position in that order.
#' @noRd
opposed_share <- function(answers, position) {
  sum(answers$count * answer_distances(answers, position)) /
    sum(answers$count * answers$pairs)
}

# Is the group's mean theta probably so low that 42% of pairs are reversed?
near_chance <- function(task, group) {
  theta <- stats::median(task_group(task, group)$hyper[, 1])
  n <- length(task$items)
  mallows_mean_distance(n, max(theta, 1e-6)) > 0.42 * choose(n, 2)
}

#' Do the witnesses contradict a prior group that agrees within itself?
#'
#' Either the order that they imply is almost surely unrelated or opposed to the
#' prior group's, or, where they are too few to overrule it, their own answers
#' oppose it by more than a guess would.
#' @noRd
prior_conflicts <- function(task) {
  n <- length(task$items)
  natural <- group_median(task, "prior")
  if (opposed_share(task$prior, natural) > 1 / 3) {
    return(FALSE)
  }
  draws <- task$draws$position
  kept <- spread_draws(nrow(draws), 200)
  apart <- position_distances(draws[kept, , drop = FALSE], natural)
  guess_sd <- sqrt(n * (n - 1) * (2 * n + 5) / 72) / choose(n, 2)
  mean(apart > 0.4 * choose(n, 2)) > 0.95 ||
    opposed_share(task$witnesses, natural) > 0.5 + 1.645 * guess_sd
}

#' Doubts about how far people agree, with each other and with a prior group
#' @param words List from `mallows_words()`.
#' @inheritParams find_conflicts
#' @inheritParams gap_doubts
#' @noRd
agreement_doubts <- function(task, label, words) {
  has_prior <- !is.null(task$prior)
  c(
    if (has_prior && prior_conflicts(task)) {
      doubt("conflict", "The {words$people} clearly conflict with the prior
        group{in_task(label)}. {words$conflict} Check that positions run the
        same way in both, and compare the fit without `prior`.")
    },
    if (!has_prior && sum(task$witnesses$count) == 1) {
      doubt("one_witness", "With one {words$person} and no prior
        group{in_task(label)}, the order is that person's own, and how sure it
        is rests on the prior for theta alone.")
    },
    if (near_chance(task, "witnesses")) {
      doubt("near_chance", "The {words$people} agree little more than
        {words$chance} would{in_task(label)}.")
    },
    if (has_prior && near_chance(task, "prior")) {
      doubt("weak_prior", "The prior group agrees little more than
        {words$chance} would{in_task(label)}.")
    }
  )
}

#' Who gave an estimated order exactly, if it seems to be theirs alone?
#'
#' The model takes people who match an order for its best judges, so a small
#' pile of them settles it. People who really share an order have near misses
#' around them, and the rest lean their way. Those who hand back the list as it
#' was shown have neither.
#'
#' @param part A task, or one of its camps.
#' @param answers List from `new_answers()`: the whole task's.
#' @return Integer vector of people, or `NULL`.
#' @noRd
find_pile <- function(part, answers) {
  n <- answers$n_items
  swaps <- answer_distances(answers, part$median)[, 1]
  at <- function(k) answers$pairs == choose(n, 2) & swaps == k
  size <- sum(answers$count[at(0)])
  by_luck <- lchoose(sum(answers$count), size) - (size - 1) * lfactorial(n)
  if (size < 4 || size <= 3 * sum(answers$count[at(1)]) ||
    size >= sum(part$witnesses$count) / 3 || by_luck > log(0.01)) {
    return(NULL)
  }
  theirs <- aggregate_borda(slice_answers(answers, which(!at(0))))$position
  opposed <- outer(theirs, theirs, ">") & outer(part$median, part$median, "<")
  if (sum(opposed, na.rm = TRUE) > choose(n, 2) / 4) which(at(0))
}

pile_doubt <- function(task, label, words) {
  answers <- task$witnesses
  piled <- unlist(lapply(task$camps %||% list(task), find_pile, answers))
  if (length(piled) > 0) {
    doubt("pile", "{format_count(sum(answers$count[piled]))} {words$people} gave
      exactly an estimated order{in_task(label)}, and few others came close, so
      they may have decided it. If the items were shown in that order or its
      reverse, they may have skipped the task: fit again without them.
      `doubts()` lists them.", answers$participants[sort(piled)])
  }
}
