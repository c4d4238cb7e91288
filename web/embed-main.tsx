import { EmbedPage } from './connectors/embed-page.tsx';
import { mount } from './shell/mount.tsx';
import { applyTheme } from './shell/theme.ts';

// The host page chooses. A stored choice is out of reach: browsers may deny a frame its storage.
const theme = new URLSearchParams(location.search).get('theme');
applyTheme(theme === 'light' || theme === 'dark' ? theme : 'system');

mount(<EmbedPage token={location.pathname.split('/')[2] ?? ''} />);
