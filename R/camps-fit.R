# MOST_CAMPS in src/mallows/mixture.h.
most_camps <- 20L

check_camps <- function(camps, has_prior, shared, call) {
  camps <- check_number(
    camps, 1, most_camps, whole = TRUE, several = TRUE, call = call
  )
  if (any(camps > 1) && (has_prior || shared)) {
    abort_judgr(
      "argument",
      c(
        "Camps need individual abilities, and no prior group.",
        i = "Leave out {.arg {if (has_prior) 'prior' else 'ability'}}, or
             {.arg camps}."
      ),
      call = call
    )
  }
  sort(unique(camps))
}

#' Fit one task with camps
#'
#' @inheritParams sample_task
#' @return `task` with any `choice`, from `choose_camps()`. If there are several
#'   camps it has: `camps`, a list of `camp_task()`s from the largest down; each
#'   answer's `membership`; whether the chains found the `same_camps`; the
#'   `diagnostics` of all; any `minority` that is left; whether the camps may
#'   be `only_spacing`; and the `draws` and `median` of the largest.
#' @noRd
fit_camps <- function(task, settings) {
  k <- settings$camps
  if (length(k) > 1) {
    task$choice <- with_own_seed(1L, choose_camps(task, k))
    k <- task$choice$camps[task$choice$chosen]
  }
  if (k == 1) {
    return(task)
  }
  merged <- list(witnesses = merge_answers(task$witnesses), model = task$model)
  search <- find_summits(merged, k)
  run <- mixed_camps(c(merged, task["items"]), search, settings)
  draws <- run$draws
  task$thin <- run$thin
  task$diagnostics <- vctrs::vec_rbind(!!!run$checks)
  task$same_camps <- search$confirmed &&
    found_same_camps(draws$position, settings$chains)
  # Chains that disagree have not converged, whatever else is measured.
  if (!task$same_camps) task$diagnostics$rhat[[1]] <- Inf
  task$membership <- camp_membership(task$model, task$witnesses, draws)
  task$camps <- Map(camp_task, seq_len(k), run$checks, list(task), list(draws))
  task[c("draws", "median")] <- task$camps[[1]][c("draws", "median")]
  task$only_spacing <- with_own_seed(1L, {
    # Of short subsets, a sample of the items would leave too little.
    items <- 30 / mean(coverage(task$witnesses))
    !beyond_spacing(small_crowd(task$witnesses, ceiling(items)), k)
  })
  if (length(settings$camps) == 1 && !task$only_spacing) {
    task$minority <- find_minority(task$witnesses, k)
  }
  if (needs_resampling(task)) {
    task$camps <- resample_camps(task$camps, merged, search$summits, settings)
  }
  task$camps <- lapply(task$camps, add_truth, settings)
  task
}

#' Sample, and start again with longer chains if they have not mixed
#' @inheritParams sample_camps
#' @return List: the `draws`, their `thin`, and each camp's `checks`.
#' @noRd
mixed_camps <- function(task, search, settings) {
  camps <- seq_len(ncol(search$summits$share))
  thin <- settings$thin %||% 1L
  repeat {
    draws <- sample_camps(task, search, settings, thin)
    checks <- lapply(camps, camp_diagnostics, task, draws, settings$chains)
    mixed <- has_converged(vctrs::vec_rbind(!!!checks), 1.03, 200)
    if (mixed || !is.null(settings$thin) ||
          !affordable(task, length(draws$share), 4L * thin)) {
      return(list(draws = draws, thin = thin, checks = checks))
    }
    thin <- 4L * thin
  }
}

#' Draws of a mixture, as from `relabel_camps()`
#' @param search List from `find_summits()`.
#' @inheritParams sample_task
#' @noRd
sample_camps <- function(task, search, settings, thin) {
  sweeps <- list(warmup = settings$warmup, draws = settings$draws, thin = thin)
  starts <- rep_len(search$starts, settings$chains)
  chains <- map_jobs(
    starts, run_camps, task, sweeps, rival_summits(search$summits, max(starts)),
    long = is_long(task, sweeps)
  )
  relabel_camps(bind_chains(chains, settings$draws), ncol(search$summits$share))
}

#' The camps, each with its `resampled` positions and `resampled_share`
#'
#' Another sample of people may well favour another of the `summits`.
#'
#' @param camps List of `camp_task()`s.
#' @inheritParams sample_task
#' @noRd
resample_camps <- function(camps, task, summits, settings) {
  sweeps <- resampling_sweeps(settings, 0.3, 6)
  sweeps$warmup <- min(sweeps$warmup, 10L)
  summits <- highest_summits(summits, length(camps), 6)
  chains <- map_jobs(rep(1L, settings$chains), run_camps, task, sweeps, summits)
  found <- match_camps(
    bind_chains(chains, sweeps$draws),
    lapply(camps, function(camp) colMeans(camp$draws$position))
  )
  Map(function(camp, k) {
    c(camp, list(
      resampled = found$position[[k]], resampled_share = found$share[, k]
    ))
  }, camps, seq_along(camps))
}

# Equal answers as one, with the sum of their counts.
merge_answers <- function(answers) {
  codes <- answers$item + answers$n_items * as.double(answers$level)
  own <- factor(answer_owners(answers), seq_along(answers$count))
  same <- as.vector(vctrs::vec_group_id(unname(split(codes, own))))
  slice_answers(
    answers, which(!duplicated(same)),
    group_sums(answers$count, same, max(same))
  )
}

# Some draws' `camp_log_liks()`: more where they cost little.
sampled_log_liks <- function(model, answers, draws) {
  most <- max(min(1e6 / length(answers$count) / ncol(draws$share), 1000), 100)
  kept <- spread_draws(nrow(draws$hyper), most)
  rows <- function(x) x[kept, , drop = FALSE]
  camp_log_liks(
    model, answers, lapply(draws$position, rows), rows(draws$hyper),
    rows(draws$share)
  )
}

# The probability that each answer's giver is in each camp.
camp_membership <- function(model, answers, draws) {
  log_liks <- sampled_log_liks(model, answers, draws)
  top <- Reduce(pmax, log_liks)
  chances <- lapply(log_liks, function(x) exp(x - top))
  total <- Reduce(`+`, chances)
  do.call(cbind, lapply(chances, function(x) colMeans(x / total)))
}

#' One camp, in the form of a fitted task
#'
#' Its witnesses count as far as they belong to it.
#'
#' @param camp Whole number.
#' @param diagnostics Tibble from `camp_diagnostics()`.
#' @param draws List from `relabel_camps()`.
#' @inheritParams sample_task
#' @return As `fit_task()`, with the draws of its `share`; and, over its
#'   witnesses, their `whole_count`, and whether each `is_member`, this being
#'   their most probable camp.
#' @noRd
camp_task <- function(camp, diagnostics, task, draws) {
  answers <- task$witnesses
  chance <- task$membership[, camp]
  is_member <- max.col(task$membership, "first") == camp
  people <- which(is_member | chance >= min(0.01, max(chance)))
  list(
    items = task$items, model = task$model, thin = task$thin,
    diagnostics = diagnostics,
    witnesses = slice_answers(
      answers, people, pmax(answers$count * chance, 1e-9)[people]
    ),
    whole_count = answers$count[people], is_member = is_member[people],
    draws = list(position = draws$position[[camp]], hyper = draws$hyper),
    share = draws$share[, camp], median = median_order(draws$position[[camp]])
  )
}

camp_diagnostics <- function(camp, task, draws, chains) {
  task$draws <- list(position = draws$position[[camp]], hyper = draws$hyper)
  task$share <- draws$share[, camp]
  task_diagnostics(task, chains, all = FALSE)
}

# Chains found other camps if one is nearly sure of a pair that another is
# nearly sure of the other way round.
found_same_camps <- function(position, chains) {
  chain <- rep(seq_len(chains), each = nrow(position[[1]]) / chains)
  all(vapply(position, function(x) {
    before <- lapply(split(seq_along(chain), chain), function(rows) {
      draw_precedence(x[rows, , drop = FALSE])
    })
    max(Reduce(pmax, before) - Reduce(pmin, before)) < 0.8
  }, logical(1)))
}
