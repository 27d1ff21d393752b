import { createElement, useLayoutEffect, type ComponentType, type ReactElement } from 'react';
import { PaletteContext, PALETTES } from '../plot/kit/palette';
import { AbsentFiles } from './controls/absent-files';
import { Notice } from './controls/notice';
import { CrashGuard } from './crash-guard';
import { DropTarget } from './drop-target';
import { Header } from './header';
import { ShownSet } from './results/download';
import { AnalysisScreen } from './screens/analysis/analysis-screen';
import { SCREENS } from './screens/analysis/registry';
import { GeneScreen } from './screens/gene/gene-screen';
import { OverviewScreen } from './screens/overview/overview-screen';
import { SaveScreen } from './screens/save/save-screen';
import { StartScreen } from './screens/start/start-screen';
import { StudyScreen } from './screens/study/study-screen';
import { VariantScreen } from './screens/variant/variant-screen';
import { SetBar } from './set-bar';
import { useAtHand } from './state/at-hand';
import { useStudy } from './state/study';
import { useTheme } from './state/theme';
import { goTo, useView } from './state/view';
import { useStorage } from './storage/database';

const SHELL_SCREENS = new Map<string, ComponentType>([
  ['start', StartScreen],
  ['overview', OverviewScreen],
  ['gene', GeneScreen],
  ['variant', VariantScreen],
  ['save', SaveScreen],
]);

function ScreenNamed({ name }: { name: string }): ReactElement {
  const screen = SCREENS.find(({ analysis }) => analysis.name === name);
  return screen ? <AnalysisScreen screen={screen} /> : createElement(SHELL_SCREENS.get(name) ?? StudyScreen);
}

export function App(): ReactElement {
  const theme = useTheme();
  const isEmpty = useStudy(({ entries, study }) => entries.length === 0 && !study);
  const screen = useView((view) => (isEmpty ? 'start' : view.screen));
  const set = useStudy(({ study }) => study?.set);
  const storageProblem = useStorage(({ problem }) => problem);
  // Figures that failed for want of a file are asked for again once it is back.
  const returns = useAtHand((state) => state.returns);

  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);
  return (
    <PaletteContext value={PALETTES[theme]}>
      <Header screen={screen} />
      <SetBar screen={screen} />
      {storageProblem && (
        <Notice
          kind="error"
          action={screen === 'save' ? undefined : { label: 'Save or erase', onClick: () => goTo('save') }}
        >
          {storageProblem}
        </Notice>
      )}
      <AbsentFiles />
      <CrashGuard key={`${screen} ${returns}`}>
        <ShownSet value={screen === 'save' ? undefined : set}>
          <ScreenNamed name={screen} />
        </ShownSet>
      </CrashGuard>
      <DropTarget />
    </PaletteContext>
  );
}
