# Limits of a PrefLib file; ?read_preflib states them.
max_preflib_voters <- 1e9
max_preflib_places <- 5e7

#' Read orderings from a PrefLib file
#'
#' Reads the four ordinal formats of PrefLib (Mattei and Walsh, 2013): strict
#' or tied orders of all or some of the items (`.soc`, `.soi`, `.toc`, `.toi`).
#' A line that many voters share is stored once, with their `count`, which
#' [mallows_fit()] and [aggregate_rankings()] use.
#'
#' The file is checked against its own header, so one that was cut short is an
#' error. PrefLib does not say whether the items that a voter left out came
#' last or were never seen: say which with `unranked` when you fit.
#'
#' @section Limits:
#' A file may have 1,000,000,000 voters, and 50,000,000 ranked items in all.
#'
#' @param path String: the file.
#' @param encoding String: its encoding, as [iconv()] names it.
#' @return A tibble with a row for each item on each line of orders:
#'   * `participant`: the number of the order, from 1.
#'   * `item`: the item's name.
#'   * `position`: 1 comes first. Tied items share the first of their places,
#'     as in 1, 2, 2, 4.
#'   * `count`: how many voters gave this order.
#' @references Mattei, N., & Walsh, T. (2013). PrefLib: A library for
#'   preferences. In *Algorithmic Decision Theory*.
#' @examples
#' read_preflib(system.file("extdata", "snacks.toi", package = "judgr"))
#' @export
read_preflib <- function(path, encoding = "UTF-8") {
  call <- rlang::current_env()
  if (!rlang::is_string(path)) abort_argument(path, "one path", "path", call)
  check_file(path, call)
  lines <- strsplit(read_text(path, encoding, call), "\n", fixed = TRUE)[[1]]
  lines <- clean_text(gsub("\\h+", " ", lines, perl = TRUE))
  file <- list(path = path, lines = lines, call = call)

  header <- preflib_header(file)
  orders <- preflib_orders(file)
  orders$item <- match(orders$id, header$ids)
  check_preflib_orders(orders, header, file)
  check_preflib_totals(orders, header, file)

  kept <- orders$count[orders$order] > 0
  inform_unranked(setdiff(header$names, header$names[orders$item[kept]]))
  rankings <- tibble::tibble(
    participant = orders$order[kept], item = header$names[orders$item[kept]],
    position = orders$position[kept],
    count = as.integer(orders$count)[orders$order[kept]]
  )
  # Tells the fits that `count` is what they take it for.
  attr(rankings, "counted") <- TRUE
  rankings
}

# `problem` is a cli template that says what is wrong with line number `line`.
abort_preflib <- function(file, line, problem, env = parent.frame()) {
  env <- rlang::env(env, file = file, line = line)
  abort_judgr("preflib", c(
    "{.file {file$path}} is not a valid PrefLib file.",
    x = if (!is.null(line)) {
      "Line {line} is {.val {excerpt(file$lines[[line]])}}."
    },
    i = problem
  ), call = file$call, env = env)
}

# The items' `ids` and `names`, the data `type`, and the `stated` totals.
preflib_header <- function(file) {
  line <- grep("^#[^:]*:", file$lines)
  key <- toupper(trimws(sub("^#([^:]*):.*", "\\1", file$lines[line])))
  value <- trimws(sub("^[^:]*:", "", file$lines[line]))
  totals <- c(
    items = "NUMBER ALTERNATIVES", voters = "NUMBER VOTERS",
    orders = "NUMBER UNIQUE ORDERS"
  )
  stated <- lapply(totals, function(name) {
    at <- match(name, key)
    if (!is.na(at) && !grepl("^[0-9]+$", value[[at]])) {
      abort_preflib(file, line[[at]], "It must give a whole number.")
    }
    as.double(value[at])
  })
  type <- tolower(c(value[key == "DATA TYPE"], tools::file_ext(file$path))[[1]])
  if ("DATA TYPE" %in% key && !type %in% c("soc", "soi", "toc", "toi")) {
    abort_preflib(
      file, line[[match("DATA TYPE", key)]],
      "Only the ordinal types soc, soi, toc and toi hold orderings."
    )
  }
  named <- grepl("^ALTERNATIVE NAME [0-9]+$", key)
  items <- preflib_items(key[named], value[named], line[named], file)
  c(items, list(type = type, stated = stated))
}

preflib_items <- function(key, names, line, file) {
  if (length(key) == 0) {
    abort_preflib(file, NULL, "No line such as
      {.code # ALTERNATIVE NAME 1: Apple} names its items. If it is in the
      layout without {.code #} lines, download it again.")
  }
  ids <- as.double(sub(".* ", "", key))
  if (anyDuplicated(ids)) {
    abort_preflib(file, line[duplicated(ids)][[1]], "That item is named twice.")
  }
  names[names == ""] <- label_text(ids[names == ""])
  shared <- names %in% names[duplicated(names)]
  if (any(shared)) {
    inform_judgr("renamed", "Several items are called
      {.val {unique(names[shared])}}, so their numbers were added to their
      names.")
    names[shared] <- paste0(names[shared], " (", label_text(ids[shared]), ")")
  }
  list(ids = ids, names = make.unique(names))
}

# For each order its `line` and `count`; for each place in one, its `order`,
# the item's `id` and its `position`.
preflib_orders <- function(file) {
  line <- which(file$lines != "" & !startsWith(file$lines, "#"))
  if (length(line) == 0) abort_preflib(file, NULL, "It has no orders.")
  text <- gsub(" ?([:,{}]) ?", "\\1", file$lines[line], perl = TRUE)
  # With each tie as a single number, what is left is a plain list. Short
  # patterns keep a line of any length within the limits of PCRE.
  flat <- gsub("(?<=[:,])[{][0-9,]+[}](?=,|$)", "0", text, perl = TRUE)
  valid <- grepl("^[0-9]++:[0-9,]++$", flat, perl = TRUE) &
    !grepl("[:,{],|,[}]|,$", text, perl = TRUE)
  if (!all(valid)) {
    abort_preflib(file, line[!valid][[1]], "An order is a count, a colon and
      item numbers, with ties in braces: {.code 12: 3,{{1,4}},2}.")
  }
  count <- as.double(sub(":.*", "", text, perl = TRUE))
  check_size(sum(count), max_preflib_voters, "voters", file$path, file$call)
  text <- sub("^[0-9]+:", "", text, perl = TRUE)
  sizes <- nchar(text) - nchar(gsub(",", "", text, fixed = TRUE)) + 1L
  check_size(
    sum(sizes), max_preflib_places, "ranked items", file$path, file$call
  )

  places <- unlist(strsplit(text, ",", fixed = TRUE))
  opens <- startsWith(places, "{")
  # A place is tied to the one before if a brace is open when it is reached.
  tied <- c(0L, cumsum(opens - endsWith(places, "}")))[seq_along(places)] > 0
  list(
    line = line, count = count, order = rep(seq_along(line), sizes),
    id = as.double(gsub("[{}]", "", places, perl = TRUE)),
    position = sequence(sizes)[cummax(seq_along(places) * !tied)], tied = tied
  )
}

check_preflib_orders <- function(orders, header, file) {
  refuse <- function(bad, problem) {
    if (any(bad)) {
      place <- which(bad)[[1]]
      abort_preflib(file, orders$line[[orders$order[[place]]]], problem)
    }
  }
  n_items <- length(header$ids)
  refuse(
    is.na(orders$item),
    "The header names no item {label_text(orders$id[[place]])}."
  )
  refuse(
    duplicated(orders$order * as.double(n_items) + orders$item),
    "It lists item {label_text(orders$id[[place]])} twice."
  )
  refuse(
    orders$tied & header$type %in% c("soc", "soi"),
    "A {header$type} file cannot have ties."
  )
  refuse(
    tabulate(orders$order)[orders$order] < n_items &
      header$type %in% c("soc", "toc"),
    "In a {header$type} file, every order lists all {n_items} items."
  )
}

check_preflib_totals <- function(orders, header, file) {
  found <- list(
    items = length(header$ids), voters = sum(orders$count),
    orders = length(orders$line)
  )
  for (what in names(found)) {
    if (isTRUE(found[[what]] != header$stated[[what]])) {
      abort_preflib(file, NULL, "Its header promises
        {format_count(header$stated[[what]])} {what}, but it has
        {format_count(found[[what]])}. Is the file complete?")
    }
  }
  if (found$voters == 0) abort_preflib(file, NULL, "It has no voters.")
}
