source("bench/peers/common.R")
library(MatrixEQTL)
sliced <- function(values) {
  data <- SlicedData$new(t(values))
  data$ResliceCombined(2000)
  data
}
variants <- sliced(genotypes)
genes <- sliced(expression)
model <- if (arguments[5] == "linear") modelLINEAR else modelANOVA
found <- timed(Matrix_eQTL_engine(variants, genes, output_file_name = NULL, pvOutputThreshold = 1e-5, useModel = model, verbose = FALSE))
save_table(with(found$all$eqtls, data.frame(variant = snps, gene, statistic)))
