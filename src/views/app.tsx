import { type ComponentType, type ReactElement, useLayoutEffect } from 'react';
import { PALETTES, PaletteContext } from '../figures/kit/palette';
import { useStudy } from '../state/study';
import { useTheme } from '../state/theme';
import { type Screen, useView } from '../state/view';
import { DropTarget } from './drop-target';
import { Header } from './header';
import { LassoScreen } from './lasso/lasso-screen';
import { CrashGuard } from './shared/crash-guard';
import { StartScreen } from './start/start-screen';
import { StudyScreen } from './study/study-screen';

const SCREENS: Record<Screen, ComponentType> = { start: StartScreen, study: StudyScreen, lasso: LassoScreen };

export function App(): ReactElement {
  const theme = useTheme();
  const isEmpty = useStudy(({ entries, loaded }) => entries.length === 0 && !loaded);
  const screen = useView((view) => (isEmpty ? 'start' : view.screen));
  const Shown = SCREENS[screen];
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);
  return (
    <PaletteContext value={PALETTES[theme]}>
      <Header screen={screen} />
      <CrashGuard key={screen}>
        <Shown />
      </CrashGuard>
      <DropTarget />
    </PaletteContext>
  );
}
