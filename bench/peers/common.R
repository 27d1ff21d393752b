# Each script takes genotypes, expression, an output file and a thread count, and prints its seconds.
arguments <- commandArgs(trailingOnly = TRUE)
threads <- as.integer(arguments[4])

# Samples in rows.
read_matrix <- function(path) {
  samples <- length(scan(path, "", nlines = 1, quiet = TRUE)) - 1
  cells <- scan(path, c(list(""), rep(list(0), samples)), skip = 1, quiet = TRUE)
  `colnames<-`(do.call(rbind, cells[-1]), cells[[1]])
}
genotypes <- read_matrix(arguments[1])
expression <- read_matrix(arguments[2])

timed <- function(work, scale = 1) {
  cat(scale * system.time(result <- work)[["elapsed"]])
  result
}
save_table <- function(rows) write.table(rows, arguments[3], sep = "\t", quote = FALSE, row.names = FALSE)
