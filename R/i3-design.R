#' Draw blocked presentation orders
#'
#' Each pass shows every stimulus once, in a new random order for each
#' participant. This is the design of the studies in Mozer, Link and Pashler
#' (2011).
#'
#' @param stimuli A vector of distinct labels, or a whole number of stimuli.
#' @param passes Whole number: how often each participant rates each stimulus.
#' @param participants A vector of distinct labels, or a whole number of
#'   participants.
#' @param groups A vector with the group of each stimulus, such as its genre,
#'   or `NULL`. If given, no group appears twice running, within a pass or
#'   between two. If it has names, they are matched to the stimuli.
#' @return A tibble with the columns `participant`, `trial`, `pass`, `stimulus`
#'   and, with `groups`, `group`.
#' @seealso [i3_plan()] to choose the number of passes.
#' @examples
#' set.seed(1)
#' i3_design(
#'   c("apple", "pear", "leek", "kale"),
#'   passes = 2, participants = 3,
#'   groups = c("fruit", "fruit", "vegetable", "vegetable")
#' )
#' @export
i3_design <- function(stimuli, passes = 2, participants = 1, groups = NULL) {
  passes <- check_number(passes, min = 1, whole = TRUE)
  stimuli <- design_labels(stimuli)
  participants <- design_labels(participants)
  n <- length(stimuli)
  n_rows <- as.double(n) * passes * length(participants)
  if (n_rows > max_design_rows) {
    abort_judgr("limit", c(
      "That design has {format_count(n_rows)} trials; the limit is
       {format_count(max_design_rows)}.",
      i = "Draw the participants in batches."
    ))
  }
  if (is.null(groups)) {
    shown <- replicate(passes * length(participants), sample.int(n))
  } else {
    groups <- design_groups(groups, stimuli)
    group <- column_labels(groups, "groups")$index
    check_separable(group, groups, passes)
    shown <- replicate(length(participants), separated_order(group, passes))
  }
  design <- tibble::tibble(
    participant = rep(participants, each = n * passes),
    trial = rep(seq_len(n * passes), length(participants)),
    pass = rep(rep(seq_len(passes), each = n), length(participants)),
    stimulus = stimuli[as.vector(shown)]
  )
  design$group <- groups[as.vector(shown)]
  design
}

max_design_rows <- 5e7

design_labels <- function(x, arg = rlang::caller_arg(x), call = caller_env()) {
  if (is.numeric(x) && length(x) == 1) {
    return(seq_len(check_number(x, 1, max_design_rows,
      whole = TRUE, arg = arg, call = call
    )))
  }
  if (!is.atomic(x) || length(x) == 0 || anyNA(x) || anyDuplicated(x)) {
    abort_argument(x, "a count, or distinct labels", arg, call)
  }
  unname(x)
}

design_groups <- function(groups, stimuli, call = caller_env()) {
  if (!is.null(names(groups))) {
    return(match_groups(names(groups), unname(groups), stimuli, call))
  }
  if (length(groups) != length(stimuli)) {
    abort_judgr("argument", paste(
      "{.arg groups} must have one element for each of the",
      "{length(stimuli)} stimuli, not {length(groups)}."
    ), call = call)
  }
  groups
}

#' Look up the group of each stimulus
#' @param keys,groups Vectors of one length: stimuli and their groups.
#' @param stimuli Vector of the labels to look up.
#' @param call Environment of the function that the user called.
#' @noRd
match_groups <- function(keys, groups, stimuli, call) {
  pairs <- vctrs::vec_unique(
    tibble::tibble(key = label_text(keys), group = groups)
  )
  twice <- pairs$key[duplicated(pairs$key)]
  if (length(twice) > 0) {
    abort_judgr(
      "groups", "Stimulus {.val {twice[[1]]}} is in more than one group.",
      call = call
    )
  }
  found <- pairs$group[match(label_text(stimuli), pairs$key)]
  if (anyNA(found)) {
    abort_judgr("groups", paste(
      "{.arg groups} gives no group for",
      "{.val {label_text(stimuli[is.na(found)])}}."
    ), call = call)
  }
  found
}

check_separable <- function(group, labels, passes, call = caller_env()) {
  sizes <- tabulate(group)
  most <- (length(group) + (passes == 1)) %/% 2
  if (max(sizes) > most) {
    abort_judgr("groups", c(
      "Group {.val {label_text(labels[match(which.max(sizes), group)])}} is too
       large to keep from appearing twice running.",
      x = "It has {max(sizes)} of the {length(group)} stimuli, and can have at
           most {most}."
    ), call = call)
  }
}

# One participant's stimuli. A group that holds over half of what is left of a
# pass has to come next; this is the only way to reach a dead end.
separated_order <- function(group, passes) {
  shown <- integer(length(group) * passes)
  previous <- 0L
  left <- integer()
  for (t in seq_along(shown)) {
    if (length(left) == 0) left <- seq_along(group)
    pressing <- which(tabulate(group[left]) > length(left) / 2)
    allowed <- if (length(pressing) > 0) {
      which(group[left] == pressing)
    } else {
      which(group[left] != previous)
    }
    chosen <- allowed[[sample.int(length(allowed), 1)]]
    shown[[t]] <- left[[chosen]]
    previous <- group[[left[[chosen]]]]
    left <- left[-chosen]
  }
  shown
}
