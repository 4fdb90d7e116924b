# Slow, literal versions of the models for orderings, which share no code with
# the package.

# Every vector of positions for n items, one per row.
all_positions <- function(n) {
  if (n == 1) {
    return(matrix(1L))
  }
  rest <- all_positions(n - 1)
  do.call(rbind, lapply(seq_len(n), function(first) {
    unname(cbind(first, rest + (rest >= first)))
  }))
}

slow_distance <- function(x, y) {
  sum(outer(x, x, "<") & outer(y, y, ">"), na.rm = TRUE)
}
