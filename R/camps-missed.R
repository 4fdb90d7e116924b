#' Doubts about the number of camps
#' @param fit The `mallows_fit` that `task` is part of.
#' @inheritParams gap_doubts
#' @inheritParams sample_task
#' @noRd
camp_doubts <- function(task, label, fit) {
  words <- mallows_words(fit)
  tried <- fit$settings$camps
  k <- length(task$camps)
  minority <- task$minority
  if (length(tried) > 1 && k == max(tried)) {
    doubt("camps_limit", "The best number of camps{in_task(label)} was the
      largest tried, so there may be more. In a large crowd, small differences
      go on adding camps: keep as many as you can interpret.")
  } else if (!is.null(minority) && k > 1) {
    doubt("camps", "There are more than {k} camps{in_task(label)}, so some of
      these blend people with different orders. `camps = {k}:{min(k + 3,
      most_camps)}` finds how many. In a large crowd, small differences go on
      adding camps: keep as many as you can interpret.", minority$people)
  } else if (!is.null(minority)) {
    doubt("camps", "The {words$people}{in_task(label)} fall into two or more
      camps with different orders, and about {format_percent(100 *
      minority$share, 0)} are outside the largest. One order may describe none
      of them, and takes the rest for {words$chance}. Check whether some ranked
      the other way round, and fit again with {camps_advice(task)}.",
      minority$people
    )
  }
}

camps_advice <- function(task) {
  paste0(
    "`camps = 1:4`",
    if (!is.null(task$prior)) ", without `prior`",
    if (task$model$shared) ", without `ability`"
  )
}

#' Look quickly for one more camp than a fit has
#'
#' It must gain more than the cost of naming its order. The smallest camp needs
#' three people and a twentieth of all, and an order that differs from the
#' others' on two pairs and a tenth of all. The search has its own seed, so
#' every fit says the same.
#'
#' @param answers List from `new_answers()`.
#' @param k Whole number of camps.
#' @return `NULL`, or a list of the `share` and the labels of the `people` in
#'   the smallest camp, among those sampled.
#' @noRd
find_minority <- function(answers, k = 1L) {
  if (sum(answers$count) < 8 * k || k == most_camps) {
    return(NULL)
  }
  with_own_seed(1L, {
    answers <- sample_items(sample_people(answers, 1000), 30)
    n <- answers$n_items
    task <- list(
      witnesses = merge_answers(answers),
      model = mallows_model(n, mallows_settings())
    )
    best <- lapply(k + 0:1, function(k) {
      highest_summits(climb_summits(1, task, k, 3L * k), k, 1)
    })
  })
  more <- best[[2]]
  more$position <- camp_positions(more$position, k + 1)
  smallest <- which.min(more$share)
  apart <- position_distances(
    do.call(rbind, more$position[-smallest]), c(more$position[[smallest]])
  )
  cost <- lfactorial(n) + log(length(answers$count))
  if (
    more$log_lik - best[[1]]$log_lik <= cost || more$share[[smallest]] < 0.05 ||
      min(apart) < max(0.1 * choose(n, 2), 2)
  ) {
    return(NULL)
  }
  members <- camp_membership(task$model, answers, more)[, smallest] > 0.5
  if (sum(members) > 2) {
    list(share = more$share[[smallest]], people = answers$participants[members])
  }
}

# The answers about the items that were placed most often.
sample_items <- function(answers, most) {
  if (answers$n_items <= most) {
    return(answers)
  }
  items <- order(-item_counts(answers), stats::runif(answers$n_items))[seq_len(
    most
  )]
  item <- match(answers$item + 1L, items)
  kept <- !is.na(item)
  owner <- answer_owners(answers)[kept]
  steps <- cumsum(differs(owner) | differs(answers$level[kept]))
  new_answers(
    owner, item[kept], steps - cummax(steps * differs(owner)) + 1L,
    answers$participants, answers$count, most, answers$last
  )
}
