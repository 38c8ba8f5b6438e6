import { create } from 'zustand';

export const useSession = create(() => ({}));
