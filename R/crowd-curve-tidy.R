#' @rdname crowd_curve
#' @export
tidy.crowd_curve <- function(x, type = c("average", "groups"), ...) {
  check_no_dots(...)
  check_crowd_result(x, curve_columns, "crowd_curve")
  if (check_choice(type, c("average", "groups")) == "average") {
    return(average_curve(x[]))
  }
  size <- lengths(x$distances)
  kept <- setdiff(names(x), c("distance", "se", "chance", "distances"))
  table <- x[rep(seq_along(size), size), kept]
  table$group <- sequence(size)
  table$distance <- unlist(x$distances)
  table
}

curve_columns <- c(
  "select", "k", "method", "distance", "se", "chance", "distances"
)

#' Average a curve over the tasks of each kind
#' @param curve Tibble from `crowd_curve()`.
#' @noRd
average_curve <- function(curve) {
  cells <- vctrs::vec_group_loc(
    curve[intersect(c("kind", "select", "k", "method"), names(curve))]
  )
  tasks <- lengths(cells$loc)
  over <- function(column, summarise) {
    vapply(cells$loc, function(rows) summarise(column[rows]), numeric(1))
  }
  table <- tibble::tibble(
    cells$key,
    distance = over(curve$distance, mean),
    se = sqrt(over(curve$se^2, sum)) / tasks,
    se_tasks = over(curve$distance, stats::sd) / sqrt(tasks),
    chance = over(curve$chance, mean), tasks = tasks
  )
  # A mean that lost a task part of the way along would bend the curve.
  kind <- table[["kind"]] %||% integer(nrow(table))
  table[tasks == stats::ave(tasks, match(kind, kind), FUN = max), ]
}

#' The two ends of the curve, in words
#' @inheritParams average_curve
#' @return Character vector of plain paragraphs.
#' @noRd
curve_notes <- function(curve) {
  table <- average_curve(curve)
  kind <- table[["kind"]] %||% integer(nrow(table))
  notes <- lapply(vctrs::vec_split(table, kind)$val, function(part) {
    ends <- vapply(unique(range(part$k)), function(k) {
      row <- part[part$k == k, ]
      paste0(
        "With ", if (row$select[[1]] == "worst") "the worst ",
        count_of(k, "witness", "witnesses"), ": ",
        toString(paste(curve_labels[row$method], format_fixed(row$distance, 1))),
        "."
      )
    }, character(1))
    paragraph(paste0(
      "Mean swaps from the truth",
      if (part$tasks[[1]] > 1) paste(" over", part$tasks[[1]], "tasks"),
      if (!is.null(part[["kind"]])) {
        sentence(" of kind {.val {label_text(part$kind[1])}}")
      },
      ", where a guess is ", format_fixed(part$chance[[1]], 1), "."
    ), ends)
  })
  unlist(notes)
}
