#' Describe every model that a study could have, once
#'
#' Each term gives its nodes. A cell, which is one person's view of one
#' stimulus, is the sum of the terms that enter it, plus taste. A trial is its
#' cell and the terms that enter its impression, plus those that enter its
#' baseline, plus lags and error. A model then switches some of them on.
#'
#' @param study List from `with_family()`.
#' @param terms Character vector: the optional terms that may be wanted.
#' @param h Integer: the most lags.
#' @return The study, with its `parameters()`, and the `exact` and the `loose`
#'   network. Each has the `core` that C reads, its `sets` of nodes, and their
#'   `starts`.
#' @noRd
describe_study <- function(study, terms, h) {
  terms <- mixed_terms()[
    names(mixed_terms()) %in%
      c(plain_terms(study), terms, if (isTRUE(study$solvers$mirror)) "mirror")
  ]
  study[c("terms", "most_lags")] <- list(names(terms), h)
  study$parameters <- study_parameters(study, terms, h)
  sets <- unlist(lapply(names(terms), function(name) {
    nodes <- terms[[name]]$nodes
    if (!is.null(nodes)) lapply(nodes(study), c, list(term = name))
  }), recursive = FALSE)

  cells <- study$trials$cells
  analysed <- tabulate(
    study$trials$cell[!left_out(study$trials)], length(cells$n)
  )
  repeated <- analysed > 1
  split <- repeated &
    tabulate(cells$person[repeated], study$n_people)[cells$person] >
      most_whole_cells
  study$cells <- list(analysed = analysed, split = split)
  # Lags would carry a trial's links to other trials. So none may be to a loose
  # node, or have a parameter.
  stretched <- any(repeated) && length(stretched_parts(study)) > 0
  named <- Filter(function(set) length(set$impression) > 0, sets)
  views <- any(split) || stretched ||
    any(repeated) && length(unlist(lapply(named, `[[`, "loose"))) > 0
  solvers <- unlist(study$solvers[c("choosing", "reporting")])
  build <- function(views) as_network(study_sets(study, sets, views), study)
  alike <- views == stretched
  study$exact <- if (!all(solvers) || alike) build(stretched)
  study$loose <- if (alike) study$exact else if (any(solvers)) build(TRUE)
  with_ratings(study, study$given)
}

study_parameters <- function(study, terms, h) {
  start <- study$start
  moderators <- length(study$trials$codings$carryover$spread)
  rlang::exec(
    join_parameters, variances("error", start$error, 0),
    if (!any(c("taste", "cell") %in% study$held)) part_variance(study, "taste"),
    if (any(left_out(study$trials))) {
      parameters("context", 0.3, context_bounds[[1]], context_bounds[[2]], 1L)
    },
    !!!lapply(unname(terms), function(term) {
      if (!is.null(term$parameters)) term$parameters(study)
    }),
    parameters(sprintf("cut:%d", seq_len(ncol(cut_moves(study$family))))),
    parameters(c(weight_names(h), moderator_names(moderators)))
  )
}

#' Add the cells, the questions and the trials to the terms' sets
#' @param sets Named list of `node_set()`s.
#' @param views Flag: does each trial's impression need a node of its own?
#' @inheritParams describe_study
#' @noRd
study_sets <- function(study, sets, views) {
  trials <- study$trials
  out <- left_out(trials)
  entering <- function(where) {
    links <- lapply(sets, `[[`, where)
    rlang::set_names(
      do.call(c, c(list(list()), unname(links))),
      rep(names(sets), lengths(links))
    )
  }
  # Where a cell is one trial, it takes that trial's links: lags then have one
  # node to reach for.
  single <- max(study$cells$analysed) == 1
  units <- trials[c("person", if (single) "stimulus" else "cell")]
  direct <- c(
    entering("impression"),
    stretch_links(study, lapply(units, replace, out, NA))
  )
  own_trial <- match(seq_along(trials$cells$n), replace(trials$cell, out, NA))
  in_cell <- lapply(direct[single], lapply, function(x) {
    if (length(x) == 1) x else x[own_trial]
  })
  cell <- node_set(
    length(own_trial), if ("taste" %in% study$held) "error" else "taste",
    base = study$pool$doubt %||% (probe_variance * "cell" %in% study$held),
    owner = trials$cells$person,
    stimulus = trials$cells$stimulus, noisy = TRUE,
    spread_row = replace(own_trial, study$cells$analysed > 1, NA),
    links = c(entering("cell"), in_cell)
  )
  impression <- c(
    list(cell = link(replace(trials$cell, out, NA))), direct[!single]
  )
  view <- if (views) {
    list(view = node_set(length(out),
      base = probe_variance, owner = trials$person, links = impression
    ))
  }
  if (views) impression <- list(view = link(replace(seq_along(out), out, NA)))
  impression$context <- link(ifelse(out, cumsum(out), NA))
  baseline <- entering("baseline")
  baseline$context_level <- link(replace(trials$person, !out, NA))
  for (name in intersect(c("mean", "level"), names(baseline))) {
    baseline[[name]]$index <- ifelse(out, NA, baseline[[name]]$index)
  }
  trial <- node_set(length(out), c("error", "context")[out + 1],
    owner = trials$person, noisy = !out,
    spread_row = replace(seq_along(out), out, NA),
    links = c(baseline, lapply(impression, replace, "impression", TRUE))
  )
  questions <- lapply(mixed_questions(study, single), c, list(term = "asked"))
  c(
    sets, list(cell = cell), view, context_sets(study), questions,
    list(trial = trial)
  )
}

# The sums of nodes that a fit reports. An impression or a norm is that in the
# conditions under which it was rated.
mixed_questions <- function(study, single) {
  trials <- study$trials
  person <- trials$cells$person
  stimuli <- seq_len(study$n_stimuli)
  people <- seq_len(study$n_people)
  list(
    own_level = question(
      length(people), list(mean = link(1), level = link(people)), people
    ),
    norm = question(length(stimuli), c(
      list(mean = link(1), stimulus = link(stimuli)),
      condition_links(study, "stimulus")
    )),
    impression = question(length(person), owner = person, c(
      list(
        mean = link(1), level = link(person), cell = link(seq_along(person))
      ),
      if (!single) condition_links(study, "cell")
    ))
  )
}

#' Links that add to a question the average conditions of its trials
#'
#' Slopes count only on the sides that a question does not straddle.
#'
#' @param unit String: `"stimulus"` or `"cell"`, for each of which it asks.
#' @inheritParams with_terms
#' @noRd
condition_links <- function(study, unit) {
  trials <- study$trials
  x <- trials$covariates$conditions
  if (is.null(x)) {
    return(NULL)
  }
  own <- seq_along(side_labels(trials, unit))
  units <- outer_units(trials, unit)
  if (unit == "stimulus") units$person <- NULL
  z <- neutral_columns(trials)
  average <- function(x) cell_means(x, trials, trials[[unit]], length(own))
  fixed <- lapply(seq_len(ncol(x)), function(k) link(k, average(x[, k])))
  slopes <- Filter(function(slope) slope$side %in% names(units), study$slopes)
  stretched <- c(
    if (unit == "cell") units["person"], rlang::set_names(list(own), unit)
  )
  c(
    rlang::set_names(fixed, rep("conditions", ncol(x))),
    stretch_links(study, stretched, average),
    lapply(slopes, function(slope) {
      link(units[[slope$side]], average(z[, slope$column]))
    })
  )
}

#' Lay node sets end to end, as `r_network()` reads them in C
#' @param sets Named list of `node_set()`s, with the trials last.
#' @inheritParams describe_study
#' @noRd
as_network <- function(sets, study) {
  number <- function(name) {
    match(name, study$parameters$name, nomatch = 0L) - 1L
  }
  from_zero <- function(none) {
    function(x) replace(as.integer(x) - 1L, is.na(x), none)
  }
  sizes <- vapply(sets, function(set) as.integer(set$n), integer(1))
  starts <- cumsum(sizes) - sizes
  over_nodes <- function(field, convert) {
    unlist(lapply(sets, function(set) {
      rep_len(convert(set[[field]] %||% NA), set$n)
    }), use.names = FALSE)
  }
  links <- lapply(sets, flatten_links, starts, number)
  over_links <- function(field) {
    unlist(lapply(links, `[[`, field), use.names = FALSE)
  }
  core <- list(
    n_people = study$n_people, n_stimuli = study$n_stimuli,
    first_cell = starts[["cell"]], n_cells = sizes[["cell"]],
    owner = over_nodes("owner", from_zero(study$n_people)),
    stimulus = over_nodes("stimulus", from_zero(0L)),
    value = over_nodes("value", as.double),
    base = over_nodes("base", as.double),
    variance_parameter = over_nodes("variance", number),
    carry_parameter = over_nodes("carry", number),
    noisy = over_nodes("noisy", function(x) as.integer(x %in% TRUE)),
    spread_row = over_nodes("spread_row", from_zero(-1L)),
    first_link = c(0L, cumsum(over_links("count"))),
    parent = over_links("parent"), coefficient = over_links("coefficient"),
    link_parameter = over_links("parameter"),
    is_impression = over_links("impression")
  )
  list(core = core, starts = starts, sets = lapply(sets, function(set) {
    list(
      n = set$n, term = set$term, place = unname(places[set$place]),
      loose = unname(places[set$loose %||% set$place])
    )
  }))
}

# A set's links, node by node, with parents numbered from 0. Those to sets that
# the study lacks are left out.
flatten_links <- function(set, starts, number) {
  links <- set$links[names(set$links) %in% names(starts)]
  if (length(links) == 0) {
    return(list(count = integer(set$n)))
  }
  by_node <- function(field, convert) {
    do.call(rbind, lapply(links, function(link) {
      rep_len(convert(link[[field]]), set$n)
    }))
  }
  parent <- by_node("index", as.integer) + (starts[names(links)] - 1L)
  real <- !is.na(parent)
  list(
    count = as.integer(colSums(real)), parent = parent[real],
    coefficient = by_node("coefficient", as.double)[real],
    parameter = by_node("parameter", number)[real],
    impression = by_node("impression", as.integer)[real]
  )
}

# Where a set's nodes are in a network.
nodes_of <- function(network, name) {
  network$starts[[name]] + seq_len(network$sets[[name]]$n)
}

#' Write some ratings, and their scores, into a study's networks
#' @param given Double vector over trials, standardised.
#' @inheritParams describe_study
#' @noRd
with_ratings <- function(study, given) {
  out <- left_out(study$trials)
  score <- rating_scores(study$family, given)
  study$context <- if (any(out)) context_alone(study, score)
  write <- function(network) {
    if (!is.null(network)) {
      network$core$rating <- replace(given, out, NA)
      nodes <- c(
        if (any(out)) nodes_of(network, "context_mean"),
        nodes_of(network, "trial")
      )
      network$core$value[nodes] <- c(study$context$mean, score)
    }
    network
  }
  study[c("exact", "loose")] <- list(write(study$exact), write(study$loose))
  study
}
