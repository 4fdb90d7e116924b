#' Doubts about the number of camps
#' @param fit The `mallows_fit` that `task` is part of.
#' @inheritParams gap_doubts
#' @inheritParams sample_task
#' @noRd
camp_doubts <- function(task, label, fit) {
  tried <- fit$settings$camps
  k <- length(task$camps)
  minority <- task$minority
  if (isTRUE(task$only_spacing)) {
    doubt("camps_unclear", "The camps{in_task(label)} fit no better than they
      would in one crowd that finds some items nearly tied. They describe the
      orderings, but do not show that there are kinds of people.")
  } else if (length(tried) > 1 && k == max(tried)) {
    doubt("camps_limit", "The best number of camps{in_task(label)} was the
      largest tried, so there may be more. In a large crowd, small differences
      go on adding camps: keep as many as you can interpret.")
  } else if (!is.null(minority) && k > 1) {
    doubt("camps", "There are more than {k} camps{in_task(label)}, so some of
      these blend people with different orders. `camps = {k}:{min(k + 3,
      most_camps)}` finds how many. In a large crowd, small differences go on
      adding camps: keep as many as you can interpret.", minority$people)
  } else if (!is.null(minority)) {
    doubt("camps", "The {mallows_words(fit)$people}{in_task(label)} fall into
      two or more camps with different orders, and about {format_percent(100 *
      minority$share, 0)} are outside the largest. One order may describe none
      of them, and takes the rest for {mallows_words(fit)$chance}. Check whether
      some ranked the other way round, and fit again with
      {camps_advice(task)}.", minority$people)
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
#' others' on two pairs and a tenth of all. See also `beyond_spacing()`. The
#' search has its own seed, so every fit says the same.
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
    crowd <- small_crowd(answers)
    best <- lapply(k + 0:1, quick_summit, crowd$answers, crowd$model)
    more <- best[[2]]
    more$position <- camp_positions(more$position, k + 1)
    if (more$log_lik - best[[1]]$log_lik > crowd$cost && stands_apart(more)) {
      chances <- camp_membership(crowd$model, crowd$answers, more)
      members <- chances[, which.min(more$share)] > 0.5
      if (sum(members) > 2 && (k > 1 || beyond_spacing(crowd, 2L))) {
        list(
          share = min(more$share), people = crowd$answers$participants[members]
        )
      }
    }
  })
}

# Few enough `answers` to search quickly, their `model`, and a camp's `cost`.
small_crowd <- function(answers, items = 30) {
  answers <- sample_items(sample_people(answers, 1000), items)
  if (any(answers$pairs > 0)) {
    answers <- slice_answers(answers, which(answers$pairs > 0))
  }
  list(
    answers = answers,
    model = mallows_model(answers$n_items, mallows_settings()),
    cost = lfactorial(answers$n_items) + log(length(answers$count))
  )
}

quick_summit <- function(k, answers, model) {
  task <- list(witnesses = merge_answers(answers), model = model)
  found <- climb_summits(1, task, k, min(search_tries(task, k), 8L * k))
  lapply(found, vctrs::vec_slice, which.max(found$log_lik))
}

# Is the smallest camp of a summit large enough, and unlike the others?
stands_apart <- function(summit) {
  smallest <- which.min(summit$share)
  own <- c(summit$position[[smallest]])
  apart <- position_distances(do.call(rbind, summit$position[-smallest]), own)
  min(summit$share) >= 0.05 &&
    min(apart) >= max(0.1 * choose(length(own), 2), 2)
}

#' Do camps gain clearly more than they would in one crowd?
#'
#' They gain there too, if some items are nearly tied or some people guess.
#'
#' @param crowd List from `small_crowd()`.
#' @param k Whole number of camps.
#' @noRd
beyond_spacing <- function(crowd, k) {
  summits <- function(answers) {
    lapply(c(one = 1L, more = k), quick_summit, answers, crowd$model)
  }
  gain <- function(found) sqrt(max(found$more$log_lik - found$one$log_lik, 0))
  real <- summits(crowd$answers)
  position <- c(real$one$position)
  theta <- .Call(
    C_mallows_thetas, crowd$model, crowd$answers, position, real$one$hyper
  )
  draw <- spaced_crowd(crowd$answers, position, c(theta))
  chance <- function(times) replicate(times, gain(summits(draw())))
  found <- chance(2)
  if (gain(real) < max(found) + 5) found <- c(found, chance(4))
  # The root of a gain has an SD of about 0.7.
  gain(real) > mean(found) + 2.5 * max(stats::sd(found), 0.7)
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
