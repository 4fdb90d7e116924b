#' Where each group put each item, and which items moved
#'
#' An item that moves far changes everyone's distance, and so what is left of
#' the other items' scores, even in sign. So shifts are those of the items' own
#' scores, and count only where the tests with ability allowed for and without
#' both find them, in the same direction.
#'
#' @inheritParams test_order
#' @return A tibble as from `tidy()` of `compare_groups()`, with each mean's
#'   `se` and `n`.
#' @noRd
moved_items <- function(term, study, times) {
  covariate <- !is.null(term$values)
  groups <- levels(term$group)
  jobs <- expand.grid(
    group = if (covariate) 1 else seq_along(groups),
    pool = seq_along(study$pools)
  )
  found <- lapply(c(plain = FALSE, allowed = TRUE), function(allow) {
    Map(function(group, pool) {
      x <- if (covariate) term$x else cbind(0 + (term$group == groups[[group]]))
      order_evidence(study$pools[[pool]], x, term$others, study, allow)
    }, jobs$group, jobs$pool)
  })
  told <- lengths(found$plain) > 0 & lengths(found$allowed) > 0
  if (!any(told)) {
    return(tibble::tibble())
  }
  found <- lapply(found, `[`, told)
  slopes <- lapply(found, function(blocks) {
    unlist(lapply(blocks, function(block) less_spacing(block) / block$size))
  })
  p <- pmax(
    adjusted_p(found$plain, times), adjusted_p(found$allowed, times),
    sign(slopes$plain) != sign(slopes$allowed)
  )
  sizes <- lengths(lapply(found$plain, `[[`, "sums"))
  pool <- rep(jobs$pool[told], sizes)
  group <- rep(jobs$group[told], sizes)
  pools <- study$pools[unique(pool)]
  tables <- Map(function(own, rows) {
    shown <- if (covariate) seq_along(groups) else unique(group[rows])
    item_positions(
      own, term$group, study$person, shown, slopes$plain[rows], p[rows]
    )
  }, pools, split(seq_along(pool), pool))
  stack_tasks(tables, unlist(lapply(pools, `[[`, "label")))
}

# Each sum's p value, by the largest of all in each flip.
adjusted_p <- function(blocks, times) {
  squares <- function(block, sums) {
    sums^2 / rep(colSums(block$parts^2) + 1e-12, each = nrow(sums))
  }
  largest <- function(block, sums) {
    z <- squares(block, sums)
    z[cbind(seq_len(nrow(z)), max.col(z, "first"))]
  }
  real <- lapply(blocks, function(block) squares(block, less_spacing(block)))
  flipped_p(blocks, largest, pmax, unlist(real), times)
}

#' One pool's rows of `moved_items()`
#' @param group,person Factor and integer vector, over the study's orderings.
#' @param shown Integer vector of its levels.
#' @param slopes,p Double vectors over items within `shown`, or over items.
#' @inheritParams add_residuals
#' @noRd
item_positions <- function(pool, group, person, shown, slopes, p) {
  n <- length(pool$items)
  places <- 1 + (answer_scores(pool$answers, NA) + 1) * (n - 1) / 2
  # An item that few placed can shift only in their answers.
  reach <- nrow(places) / pmax(colSums(!is.na(places)), 1)
  table <- vctrs::vec_rbind(!!!lapply(levels(group)[shown], function(name) {
    rows <- group[pool$rows] == name
    by_person <- function(x) {
      rowsum(x[rows, , drop = FALSE], person[pool$rows][rows], na.rm = TRUE)
    }
    own <- by_person(places) / by_person(0 + !is.na(places))
    placed <- colSums(!is.na(own))
    tibble::tibble(
      item = pool$items, group = factor(name, levels(group)),
      mean_position = colMeans(own, na.rm = TRUE), n = placed,
      se = apply(own, 2, stats::sd, na.rm = TRUE) / sqrt(placed)
    )
  }))
  table$shift <- rep_len(slopes * reach * (n - 1) / 2, nrow(table))
  table$p.adjusted <- rep_len(p, nrow(table))
  table$last <- n
  table[order(rep_len(pool$position, nrow(table))), ]
}
