import { useMemo, useState, type ReactElement } from 'react';
import { precisionFigure, regionName, vennFigure } from './plots';
import { referencesIn, type Run } from '../../../project/project';
import { judge, overlapAt } from '../definition';
import { COMPARED, COMPARED_NAMES, findingsOf } from '../overlap';
import { methodsTable, overlapTable } from '../tables';
import { selectedIn } from '../../../app/state/focus';
import { useReferences } from '../../../app/state/references';
import { useSettings } from '../../../app/state/settings';
import { selectIn, useView } from '../../../app/state/view';
import { geneName } from '../../../study/genome/catalog';
import { counted, thousands } from '../../../base/words';
import { Notice } from '../../../app/controls/notice';
import { Field } from '../../../app/controls/setting-fields';
import { MrmrCutoffs, MrmrSettings } from '../../mrmr/screen/screen';
import { attempt } from '../../../app/results/attempt';
import { Chance } from '../../../app/results/chance';
import { DataTable } from '../../../app/results/data-table';
import { FigureCard, FigureGrid } from '../../../app/results/figure-card';
import { MethodScreen } from '../../../app/screens/analysis/analysis-screen';
import { DetailHeading, peopleFigures } from '../../../app/results/people';
import { ReferenceFiles } from '../../../app/controls/reference-files';

const ALL_FOUR = 15;

function CompareResults({ run: { loaded, result, control } }: { run: Run<'compare'> }): ReactElement {
  const { catalog } = loaded;
  const cutoffs = useSettings((all) => all.compare);
  const files = useReferences((state) => state.files);
  const selected = selectedIn(
    catalog,
    useView((view) => view.selection),
  );
  const [region, setRegion] = useState(0);
  const overlap = useMemo(() => overlapAt(catalog, result, cutoffs), [catalog, result, cutoffs]);
  const { value: judged, problem } = useMemo(
    () => attempt(() => judge(catalog, result, referencesIn(files))),
    [catalog, result, files],
  );
  const methods = useMemo(() => methodsTable(overlap, judged), [overlap, judged]);
  const pairs = useMemo(() => overlapTable(catalog, overlap, judged?.truth), [catalog, overlap, judged]);
  const byChance = useMemo(() => control && findingsOf(control, cutoffs), [control, cutoffs]);
  const rows = useMemo(
    () => (region ? pairs.rows.filter((row) => overlap.foundBy[row] === region) : pairs.rows),
    [pairs, overlap, region],
  );
  const row =
    rows.find((other) => overlap.gene[other] === selected.gene && overlap.variant[other] === selected.variant) ??
    rows.at(0);

  const regions = (
    <select
      aria-label="Region of the diagram"
      value={region}
      onChange={({ target }) => setRegion(Number(target.value))}
    >
      {overlap.regions.map((count, bits) => (
        <option key={bits} value={bits}>
          {bits === 0 ? 'Every region' : `${regionName(bits)} (${thousands(count)})`}
        </option>
      ))}
    </select>
  );
  return (
    <>
      <section className="headline">
        <h2>
          {counted(overlap.regions[ALL_FOUR], 'eQTL')} found by all four{' '}
          <span className="muted">among {thousands(pairs.rows.length)} found by any</span>
        </h2>
        <Chance name="compare">
          {byChance &&
            `With the samples shuffled, chance gives: ${COMPARED.map((method) => `${COMPARED_NAMES[method]} ${thousands(byChance[method].rows.length)}`).join(', ')}.`}
        </Chance>
        {problem && <Notice kind="error">{problem}</Notice>}
        {judged && judged.truth.unmatched > 0 && (
          <Notice kind="warning">
            {counted(judged.truth.unmatched, 'row')} of the truth table left out: the variant or gene is not in the
            study, or not in scope.
          </Notice>
        )}
      </section>
      <DataTable title="Methods" table={methods} size={COMPARED.length} />
      <div className="figure-grid">
        <FigureCard figure={vennFigure(overlap, region, setRegion)} />
        {judged ? (
          <FigureCard figure={precisionFigure(judged)} />
        ) : (
          <p className="empty card">Add a truth table to see each method’s precision and recall.</p>
        )}
      </div>
      <DataTable
        title="Pairs"
        tools={regions}
        table={{ ...pairs, rows }}
        size={pairs.rows.length}
        selected={row}
        onSelect={(picked) => selectIn(catalog, { gene: overlap.gene[picked], variant: overlap.variant[picked] })}
        empty="No pair in this region."
      />
      {row !== undefined && (
        <section className="stack" aria-label="Selection">
          <DetailHeading catalog={catalog} gene={overlap.gene[row]} variant={overlap.variant[row]}>
            {geneName(catalog, overlap.gene[row])} at {catalog.variants.ids[overlap.variant[row]]}
          </DetailHeading>
          <FigureGrid figures={peopleFigures(loaded, overlap.gene[row], [overlap.variant[row]])} />
        </section>
      )}
    </>
  );
}

export function CompareScreen(): ReactElement {
  return (
    <MethodScreen
      name="compare"
      title="Compare"
      about={
        <>
          <h2>Do the methods agree?</h2>
          <p>
            Runs mRMR and the LOD, linear and ANOVA scans on the same tests, and shows which findings they share. Click
            a region of the diagram to list its pairs.
          </p>
          <p>
            If you know the true eQTLs, as in a simulation, add them as a table to get each method’s precision and
            recall.
          </p>
        </>
      }
      settings={<MrmrSettings group="compare" />}
      cutoffs={
        <>
          <MrmrCutoffs group="compare" />
          <Field group="compare" name="candidates" />
        </>
      }
      more={<ReferenceFiles kind="truth" />}
      results={(run) => <CompareResults run={run} />}
    />
  );
}
