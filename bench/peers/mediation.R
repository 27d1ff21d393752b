# mediation.R ANSWERS GENOTYPES EXPRESSION COVARIATES TARGET VARIANT: the locus's LOD given each gene, by two calls of lm.fit.
source("bench/peers/common.R")
expression <- read_matrix(arguments[3])
covariates <- model.matrix(~., read.delim(arguments[4], row.names = 1)[rownames(expression), , drop = FALSE])
y <- expression[, arguments[5]]
x <- read_matrix(arguments[2])[rownames(expression), arguments[6]]
genes <- setdiff(colnames(expression), arguments[5])
squares <- function(design) sum(lm.fit(design, y)$residuals^2)
cat(seconds(lod <- vapply(genes, function(gene) {
  given <- cbind(covariates, expression[, gene])
  length(y) / 2 * log10(squares(given) / squares(cbind(given, x)))
}, 0)))
save_table(data.frame(gene = genes, lod))
