# The words in which a term describes itself to src/mixed/network.h.

# Where the solver keeps a node, as numbered there.
places <- c(
  off = 0L, band = 1L, person = 2L, shared = 3L, fixed = 4L, leaf = 5L,
  root = 6L, trunk = 7L
)

#' Some nodes of the network
#'
#' Arguments are recycled over the nodes.
#'
#' @param n Whole number of nodes.
#' @param variance Character vector: the parameter of their variance, or `NA`.
#' @param base Double vector, added to that. If infinite, there is no equation.
#' @param owner Integer vector of people; `NA` for nodes that all share.
#' @param place Character vector of `places`.
#' @param value Double vector, with `NA` where unknown.
#' @param links List of `link()`s to their parents, named by the parents' set.
#' @param ... Lists of `link()`s that say where the nodes enter the model: the
#'   `baseline` or the `impression`, over trials; or the `cell`, over cells.
#'   Also any other place when `loose`, and the `stimulus` that they then belong
#'   to; the `carry` of a series, and whether they are `noisy` or have a
#'   `spread_row`.
#' @noRd
node_set <- function(n, variance = NA, base = 0, owner = NA, place = "band",
                     value = NA, links = list(), ...) {
  list(
    n = n, variance = variance, base = base, owner = owner, place = place,
    value = value, links = links, ...
  )
}

person_nodes <- function(study, variance, ...) {
  people <- seq_len(study$n_people)
  node_set(length(people), variance, owner = people, place = "person", ...)
}

# A stimulus that was only ever context has nothing to estimate.
stimulus_nodes <- function(study, variance, place = "shared", ...) {
  node_set(study$n_stimuli, variance,
    place = ifelse(study$analysed, place, "off"),
    loose = ifelse(study$analysed, "root", "off"),
    stimulus = seq_len(study$n_stimuli), ...
  )
}

fixed_nodes <- function(n, base = Inf, ...) {
  node_set(n, base = base, place = "fixed", ...)
}

# Nodes that only ask for the posterior of the sum of their parents.
question <- function(n, links, owner = NA) {
  node_set(n, base = Inf, owner = owner, value = 0, links = links)
}

#' One parent for each of some nodes
#' @param index Integer vector: the parent's place in its set, or `NA`.
#' @param coefficient Double vector.
#' @param parameter String: a parameter that multiplies the coefficient.
#' @noRd
link <- function(index, coefficient = 1, parameter = NA) {
  list(
    index = index, coefficient = coefficient, parameter = parameter,
    impression = FALSE
  )
}

# Small enough to move no estimate, and large enough to survive rounding.
probe_variance <- 1e-6

# Latent variances stay within these bounds. The lower one stands for zero: the
# gradient loses its accuracy below it.
variance_bounds <- c(1e-7, 1e4)

#' Some parameters, and how src/mixed/search.h looks for them
#'
#' @param name Character vector. The rest are recycled over it.
#' @param start,lower,upper Double vectors.
#' @param sign,offset Numbers: unless `sign` is 0, the search is over the log of
#'   `offset + sign * value`.
#' @param prior Number: the precision of a normal prior around zero.
#' @return List of vectors over the parameters.
#' @noRd
parameters <- function(name, start = 0, lower = -Inf, upper = Inf, sign = 0L,
                       offset = 0, prior = 0) {
  lapply(
    list(
      name = name, start = start, lower = lower, upper = upper, sign = sign,
      offset = offset, prior = prior
    ),
    rep_len, length(name)
  )
}

# The likelihood is nearly quadratic in the log of a variance plus a little, and
# zero is then in reach.
variances <- function(name, start, offset) {
  parameters(
    name, start, variance_bounds[[1]], variance_bounds[[2]], 1L, offset
  )
}

join_parameters <- function(...) {
  do.call(Map, c(list(c), Filter(Negate(is.null), list(...))))
}

# A term is clearly there if it lowers the deviance by more than chance would
# once in a hundred studies.
clear_gain <- function(df) {
  stats::qchisq(0.99, df)
}
