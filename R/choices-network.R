# Choices, as the mixed model's engine takes them. Each item that is shown makes
# an impression, which is the engine's cell, and a choice shows the signs of
# some differences between those, which are its ratings.

# The terms that `allow_for` can name, and the engine's names for them.
choice_terms <- c(
  discrimination = "scale", taste = "taste", side = "side", carryover = "last"
)

# Two impressions differ by taste and error with a variance of 1 in all, which
# sets the unit. The parameter "taste" is the root of that one's share.
impression_variance <- 0.5

#' Describe every model that some choices could have
#'
#' @param choices List from `new_choices()`.
#' @param terms Character vector: the engine's terms that may be wanted.
#' @param tick Function that reports a step.
#' @return A study, as `fit_model()` takes it, and whether the solver is loose
#'   for `choosing` and for `reporting`.
#' @noRd
choices_study <- function(choices, terms, tick = function() NULL) {
  shown <- choices$shown
  differences <- choice_differences(choices)
  ties <- mean(differences$sign == 0, na.rm = TRUE)
  study <- list(
    n_people = max(shown$person), n_stimuli = length(choices$items),
    analysed = TRUE, tick = tick, family = choices_family(ties),
    cells = list(analysed = rep(1L, nrow(shown)), split = FALSE),
    trials = list(
      depth = integer(nrow(differences)),
      cells = list(person = shown$person, stimulus = shown$item)
    ),
    parameters = choice_parameters(choices, ties > 0)
  )
  sets <- choice_sets(choices, differences, study, terms)
  study$exact <- study$loose <- as_network(sets, study)
  study$exact$core$rating <- study$loose$core$rating <- differences$sign + 0
  c(study, choice_solvers(choices, sets$taste))
}

# The most that the scores' variance can be.
most_spread <- 100

# A variance of zero would make all the scores certain, so theirs is at least
# what the choices could tell from zero.
choice_parameters <- function(choices, ties) {
  n <- sum(!is.na(choices$set))
  answered <- sum(!is.na(choices$shown$rank))
  least <- min(sqrt(2 * n) * pi / 2 / answered, 0.4)
  join_parameters(
    parameters(
      c("stimulus", "scale", "side"), c(0.5, 0.1, 0.02),
      c(least, rep(variance_bounds[[1]], 2)), c(most_spread, 2, 25), 1L, 0.01
    ),
    parameters("taste", 0, 0, 0.995, sign = -1L, offset = 1),
    parameters("error", impression_variance),
    parameters(if (ties) "cut:1" else character())
  )
}

# A tie is a difference between two thresholds, which move as mirror images.
choices_family <- function(ties) {
  if (ties == 0) {
    return(new_family("ordinal", c(-1, 1), 0, mass = c(TRUE, TRUE)))
  }
  cut <- 1.4 * stats::qnorm((1 + min(ties, 0.95)) / 2)
  family <- new_family("ordinal", -1:1, c(-cut, cut), mass = c(TRUE, TRUE))
  c(family, list(moves = cbind(c(-cut, cut))))
}

choice_sets <- function(choices, differences, study, terms) {
  shown <- choices$shown
  of_term <- function(term, set) if (term %in% terms) c(set, list(term = term))
  cell <- pair_ids(shown$person, shown$item)
  first <- differences$first
  Filter(Negate(is.null), c(list(
    stimulus = stimulus_nodes(study, "stimulus"),
    scale = of_term("scale", person_nodes(study, "scale")),
    taste = of_term("taste", taste_nodes(shown, cell)),
    lean = of_term("side", fixed_nodes(1, 25)),
    side = of_term("side", person_nodes(study, "side")),
    last = of_term("last", fixed_nodes(1, 25)),
    cell = node_set(nrow(shown), "error",
      carry = "taste", owner = shown$person, stimulus = shown$item,
      links = list(stimulus = link(shown$item), taste = link(cell, 1, "taste"))
    )
  ), score_nodes(choices), list(
    trial = node_set(length(first),
      base = probe_variance, owner = shown$person[first],
      value = 0 * differences$sign, links = list(
        cell = link(first), cell = link(differences$second, -1), lean = link(1),
        side = link(shown$person[first]), last = link(1, shown$last[first])
      )
    )
  )))
}

# Each person's own view of each item. See `most_whole_cells`.
taste_nodes <- function(shown, cell) {
  own <- shown[!duplicated(cell), ]
  repeated <- tabulate(cell) > 1
  many <- tabulate(own$person[repeated], max(own$person)) > most_whole_cells
  place <- ifelse(repeated, "person", "band")
  node_set(nrow(own), "error",
    owner = own$person, stimulus = own$item, place = place,
    loose = replace(place, repeated & many[own$person], "leaf")
  )
}

# Beyond this many items, the solver is always loose.
most_exact_items <- 1200L

# Choices say nothing of a set's mean, so a score is measured from that. The
# loose solver cannot hold the means, and all but leaves out their doubt.
score_nodes <- function(choices) {
  set <- choices$set
  if (length(set) > most_exact_items) {
    return(NULL)
  }
  members <- split(seq_along(set), set)
  sizes <- lengths(members)
  links <- lapply(seq_len(max(sizes)), function(k) {
    link(vapply(members, `[`, integer(1), k), 1 / sizes)
  })
  list(
    centre = node_set(length(members),
      base = probe_variance, place = "shared", loose = "off",
      links = rlang::set_names(links, rep("stimulus", length(links)))
    ),
    score = question(length(set), list(
      stimulus = link(seq_along(set)), centre = link(set, -1)
    ))
  )
}

# As in `choose_solvers()`.
choice_solvers <- function(choices, taste) {
  shown <- choices$shown
  n <- tabulate(shown$person)
  seen <- !duplicated(pair_ids(shown$person, shown$item))
  dense <- as.double(tabulate(shown$person[seen], length(n)))
  repeated <- tabulate(c(taste$owner[taste$place == "person"], 0), length(n))
  exact <- sum(dense * (15 * n + 10 * dense) + 3 * as.double(repeated)^3) +
    as.double(length(choices$items))^3
  possible <- length(choices$items) <= most_exact_items
  quicker <- !possible || exact > max(4000 * sum(n), 5e6)
  forced <- getOption("judgr.loose")
  list(
    choosing = forced %||% quicker,
    reporting = forced %||% (quicker && (!possible || exact > 3e9))
  )
}
