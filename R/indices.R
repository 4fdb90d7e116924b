# Arithmetic on rows that are numbered by group.

# Does each element differ from the one before? The first always does.
differs <- function(x) {
  changed <- x != rep_len(c(x[1], x), length(x))
  changed[1] <- TRUE
  changed
}

# Numbers the distinct pairs of `x` and `y`.
pair_ids <- function(x, y) {
  as.vector(vctrs::vec_group_id(vctrs::data_frame(x = x, y = y)))
}

#' Sums and means of `x` within groups numbered 1 to `n`
#' @param x Numeric vector.
#' @param group Integer vector, as long as `x`.
#' @param n Whole number. An empty group has sum 0 and mean `NaN`.
#' @noRd
group_sums <- function(x, group, n) {
  .Call(C_group_sums, as.double(x), group, as.integer(n))
}

group_means <- function(x, group, n) {
  group_sums(x, group, n) / tabulate(group, n)
}

# x[index], or `otherwise` wherever that does not exist.
pick <- function(x, index, otherwise) {
  found <- as.double(x)[index]
  absent <- is.na(found)
  replace(found, absent, rep_len(otherwise, length(found))[absent])
}

#' Number the groups of raters that no stimulus links
#'
#' @param person,stimulus Integer vectors: who rated what.
#' @return Integer vector: each pair's group, from 1.
#' @noRd
linked_groups <- function(person, stimulus) {
  stimulus <- max(person) + stimulus
  leader <- seq_len(max(stimulus))
  # Each pair's two leaders join under the lower, until they agree.
  repeat {
    high <- pmax(leader[person], leader[stimulus])
    low <- pmin(leader[person], leader[stimulus])
    apart <- which(high != low)
    if (length(apart) == 0) break
    # The last that is written stays, and the lowest joins most.
    apart <- apart[order(low[apart], decreasing = TRUE)]
    leader[high[apart]] <- low[apart]
    while (any(leader[leader] != leader)) leader <- leader[leader]
  }
  match(low, unique(low))
}

# At most `most` indices, spread evenly over `size` of them.
spread_draws <- function(size, most) {
  unique(round(seq(1, size, length.out = min(size, most))))
}
