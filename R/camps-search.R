# The summits of a mixture's likelihood, and chains that jump between them. A
# list of summits has the form of a chain's draws.

#' Search until the highest summit has been found twice
#'
#' @param task List of `witnesses`, from `merge_answers()`, and their `model`.
#' @param k Whole number of camps.
#' @return List: the `summits`; the rows of those that are `starts`, being a
#'   search's best and about as high as any; and whether the highest was
#'   `confirmed`.
#' @noRd
find_summits <- function(task, k) {
  found <- list()
  for (effort in 1:3) {
    tries <- effort * search_tries(task, k)
    found <- c(found, map_jobs(1:4, climb_summits, task, k, tries))
    tops <- vapply(found, function(x) max(x$log_lik), double(1))
    # Climbs to one summit end a little apart, the more so with more to place.
    high <- tops > max(tops) - 2 - k * task$witnesses$n_items / 8
    if (sum(high) > 1) break
  }
  all <- do.call(Map, c(rbind, found))
  summits <- highest_summits(all, k)
  starts <- match(
    summit_keys(all, k)[match(tops[high], all$log_lik)], summit_keys(summits, k)
  )
  list(
    summits = summits, starts = sort(starts), confirmed = sum(high) > 1
  )
}

# Few different answers make a rugged likelihood, and a cheap one.
search_tries <- function(task, k) {
  k * min(max(2L, 600L %/% length(task$witnesses$count)), 25L)
}

climb_summits <- function(job, task, k, tries) {
  found <- .Call(C_mallows_summits, task$model, task$witnesses, k, tries)
  lapply(found, matrix, tries)
}

# Equal for summits with the same orders, whichever camp has which.
summit_keys <- function(summits, k) {
  orders <- vapply(camp_positions(summits$position, k), function(x) {
    do.call(paste, asplit(x, 2))
  }, character(nrow(summits$position)))
  apply(matrix(orders, ncol = k), 1, function(x) toString(sort(x)))
}

# Each summit once, from the highest down.
highest_summits <- function(summits, k, most = 12) {
  rows <- order(-summits$log_lik)
  rows <- utils::head(rows[!duplicated(summit_keys(summits, k)[rows])], most)
  lapply(summits, vctrs::vec_slice, rows)
}

#' One chain
#' @param start Whole number: the row of `summits` to start at.
#' @param sweeps List of the `warmup`, `draws` and `thin`, and any `resample`.
#' @inheritParams find_summits
#' @noRd
run_camps <- function(start, task, sweeps, summits) {
  .Call(
    C_mallows_camps, task$model, task$witnesses, chain_settings(sweeps, task),
    ncol(summits$share), lapply(summits, t), start
  )
}

# The summits that a chain could be expected to visit. `least` are kept anyway.
rival_summits <- function(summits, least = 1) {
  near <- sum(summits$log_lik > summits$log_lik[[1]] - 8)
  lapply(summits, vctrs::vec_slice, seq_len(max(near, least)))
}

# One search and one short chain, with the camps numbered as they come.
quick_camps <- function(answers, model, k, draws) {
  task <- list(witnesses = merge_answers(answers), model = model)
  found <- climb_summits(1, task, k, 2L * search_tries(task, k))
  sweeps <- list(warmup = draws %/% 5L, draws = draws, thin = 1L)
  summits <- rival_summits(highest_summits(found, k))
  found <- bind_chains(list(run_camps(1L, task, sweeps, summits)), draws)
  found$position <- camp_positions(found$position, k)
  found
}

# From a matrix of draws by items within camps, to one for each camp.
camp_positions <- function(position, k) {
  n <- ncol(position) / k
  lapply(seq_len(k), function(camp) {
    position[, (camp - 1) * n + seq_len(n), drop = FALSE]
  })
}
