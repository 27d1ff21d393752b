import { type ComponentType, type ReactElement, useLayoutEffect } from 'react';
import { PALETTES, PaletteContext } from '../plot/kit/palette';
import type { Screen } from '../project/project';
import { useStorage } from './storage/database';
import { useStudy } from './state/study';
import { useTheme } from './state/theme';
import { goTo, useView } from './state/view';
import { CompareScreen } from '../analyses/compare/screen/results';
import { Notice } from './controls/notice';
import { DropTarget } from './drop-target';
import { EnrichScreen } from '../analyses/enrich/screen/results';
import { GeneScreen } from './screens/gene/gene-screen';
import { Header } from './header';
import { LassoScreen } from '../analyses/lasso/screen/screen';
import { MrmrScreen } from '../analyses/mrmr/screen/screen';
import { SaveScreen } from './screens/save/save-screen';
import { ScanScreen } from '../analyses/scan/screen/screen';
import { SetsScreen } from '../analyses/sets/screen/results';
import { CrashGuard } from './crash-guard';
import { StartScreen } from './screens/start/start-screen';
import { StudyScreen } from './screens/study/study-screen';

const SCREENS: Record<Screen, ComponentType> = {
  start: StartScreen,
  study: StudyScreen,
  lasso: LassoScreen,
  sets: SetsScreen,
  mrmr: MrmrScreen,
  scan: ScanScreen,
  compare: CompareScreen,
  enrich: EnrichScreen,
  gene: GeneScreen,
  save: SaveScreen,
};

export function App(): ReactElement {
  const theme = useTheme();
  const isEmpty = useStudy(({ entries, loaded }) => entries.length === 0 && !loaded);
  const screen = useView((view) => (isEmpty ? 'start' : view.screen));
  const storageProblem = useStorage(({ problem }) => problem);
  const Shown = SCREENS[screen];
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);
  return (
    <PaletteContext value={PALETTES[theme]}>
      <Header screen={screen} />
      {storageProblem && (
        <Notice
          kind="error"
          action={screen === 'save' ? undefined : { label: 'Save or erase', onClick: () => goTo('save') }}
        >
          {storageProblem}
        </Notice>
      )}
      <CrashGuard key={screen}>
        <Shown />
      </CrashGuard>
      <DropTarget />
    </PaletteContext>
  );
}
