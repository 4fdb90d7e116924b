# Symmetric matrices that may be singular.

# A direction that the data say nothing about gets a vast variance, not none.
invert_information <- function(information) {
  if (length(information) == 0) {
    return(information)
  }
  scale <- tcrossprod(1 / sqrt(pmax(diag(information), 1e-30)))
  parts <- eigen(information * scale, symmetric = TRUE)
  inverse <- parts$vectors %*% (t(parts$vectors) / pmax(parts$values, 1e-8))
  structure(scale * inverse, dimnames = dimnames(information))
}

# A symmetric matrix to a power, in the directions where it is above `least`.
pseudo_power <- function(x, power, least = 1e-8 * max(abs(x))) {
  if (length(x) == 1) {
    return(matrix(if (x > least) x^power else 0))
  }
  parts <- eigen(x, symmetric = TRUE)
  vectors <- parts$vectors[, parts$values > least, drop = FALSE]
  vectors %*% (t(vectors) * parts$values[parts$values > least]^power)
}
