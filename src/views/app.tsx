import { type ComponentType, type ReactElement, useLayoutEffect } from 'react';
import { PALETTES, PaletteContext } from '../figures/kit/palette';
import type { Screen } from '../formats/project/project';
import { useStorage } from '../state/storage/database';
import { useStudy } from '../state/study';
import { useTheme } from '../state/theme';
import { goTo, useView } from '../state/view';
import { CompareScreen } from './compare/compare-screen';
import { Notice } from './controls/notice';
import { DropTarget } from './drop-target';
import { EnrichScreen } from './enrich/enrich-screen';
import { GeneScreen } from './gene/gene-screen';
import { Header } from './header';
import { LassoScreen } from './lasso/lasso-screen';
import { MrmrScreen } from './mrmr/mrmr-screen';
import { SaveScreen } from './save/save-screen';
import { ScanScreen } from './scan/scan-screen';
import { SetsScreen } from './sets/sets-screen';
import { CrashGuard } from './shared/crash-guard';
import { StartScreen } from './start/start-screen';
import { StudyScreen } from './study/study-screen';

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
