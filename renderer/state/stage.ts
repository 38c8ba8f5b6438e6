import { create } from 'zustand';

export const useStage = create(() => ({}));
