# Choices among a few items at a time are not orderings. Near items are confused
# more often than far ones, which the Mallows model does not know.

abort_choices <- function(best_worst, call) {
  abort_judgr("not_orderings", c(
    "These are {if (best_worst) 'best-worst choices' else 'paired comparisons'},
     not orderings, and the Mallows model fits such data badly.",
    i = "Use {.fn {if (best_worst) 'best_worst_fit' else 'pairs_fit'}}."
  ), call = call)
}

# A row for each choice, where positions or places were expected.
check_not_choices <- function(data, call) {
  names <- fold_text(names(data))
  has <- function(...) all(c(...) %in% names)
  scored <- vapply(data, \(x) is.numeric(x) && setequal(x, -1:1), NA)
  if (any(has("best", "worst"), has("most", "least"), has("item") & scored)) {
    abort_choices(TRUE, call)
  }
  pairs <- list("winner", c("left", "right"), c("top_item", "bottom_item"))
  if (any(vapply(pairs, has, NA)) || has("item1", "item2") && !has("item3")) {
    abort_choices(FALSE, call)
  }
}

# Each person has each item many times, always at one of two or three positions.
check_not_sets <- function(person, cell, position, call) {
  position <- position[!is.na(position)]
  counts <- tabulate(match(position, sort(unique(position))))
  ends <- counts[c(1, length(counts))]
  often <- mean(duplicated(cell)) > 0.3 &&
    length(unique(cell)) > 3 * length(unique(person))
  if (often && length(counts) %in% 2:3 && ends[[1]] == ends[[2]]) {
    abort_choices(length(counts) == 3, call)
  }
}

# Fewer answers than this may be orderings that happen to be short.
least_choices <- 20

#' Refuse a study in which each participant, or each task, is one choice
#' @param tasks List from `read_rankings()`.
#' @noRd
check_not_pairs <- function(tasks, call = caller_env()) {
  groups <- lapply(tasks, `[[`, "witnesses")
  gather <- function(f) unlist(lapply(groups, f))
  covered <- gather(function(x) {
    if (x$last) x$n_items + 0 * x$count else diff(x$start)
  })
  pairs <- gather(function(x) x$pairs)
  items <- unlist(lapply(tasks, function(task) label_text(task$items)))
  n <- length(unique(items))
  # Some items at a time, out of a larger set that recurs.
  few <- sum(gather(function(x) x$count)) < least_choices
  if (any(few, max(covered) >= n, length(tasks) > 1 & length(items) < 2 * n)) {
    return(invisible())
  }
  if (max(covered) == 2) abort_choices(FALSE, call)
  ends_only <- gather(function(x) {
    x$level[x$start[-1]] == 3 & x$level[x$start[-1] - 1] == 2
  })
  if (all(covered >= 4, pairs == 2 * covered - 3) && all(ends_only)) {
    abort_choices(TRUE, call)
  }
}
